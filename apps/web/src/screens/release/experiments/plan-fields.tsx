import { SPLITS, type Split } from "@crivo/core/datasets/vocabulary";
import { hardFailureNameOf } from "@crivo/core/evaluators/passing";
import type { ReactNode } from "react";
import { useApi, useApiAll, useNames } from "@/client/hooks";
import { paths } from "@/client/paths";
import { evaluatorCan } from "@/screens/records/evaluators/evaluator";
import { Card } from "@/ui/card";
import { ChoicesField } from "@/ui/form/choices-field";
import { Suggestions } from "@/ui/form/controls";
import { SelectField, TextareaField, TextField } from "@/ui/form/fields";
import { PairsField } from "@/ui/form/pairs-field";
import { formatNumber, humanize } from "@/ui/format";
import { Loaded } from "@/ui/states";
import { TextLink } from "@/ui/text-link";
import type { PlanEditing } from "./plan-draft.ts";

export function ComparisonFields({ draft, edit, bind }: PlanEditing): ReactNode {
  const { agent, dataset, dataset_version } = draft.fields;
  const agents = useNames("GET /agents", {});
  const isKnown = agents.includes(agent);
  const versions = useApi("GET /agents/{name}/versions", { name: agent }, { enabled: isKnown });
  const holders = useApi("GET /agents/{name}", { name: agent }, { enabled: isKnown }).data?.environments.filter(
    ({ version }) => version,
  );
  const datasets = useApiAll("GET /datasets", {});
  const chosen = useApi(
    "GET /datasets/{name}",
    { name: dataset, version: dataset_version || undefined },
    { enabled: dataset !== "" },
  ).data;
  const latest = datasets.data?.find(({ name }) => name === dataset)?.version ?? 0;
  const evaluators = useApiAll("GET /evaluators", {});
  const hardFailures = evaluators.data?.flatMap(
    ({ current_version }) => current_version?.measures.flatMap((measure) => hardFailureNameOf(measure) ?? []) ?? [],
  );

  return (
    <Card title="What is compared">
      <Suggestions id="agents" values={agents} />
      <Suggestions id="versions" values={versions.data?.data.map(({ name }) => name)} />
      <Suggestions id="slices" values={["high_risk", ...(chosen?.slices ?? [])]} />
      <Suggestions id="hard-failures" values={["forbidden_action", ...(hardFailures ?? [])]} />
      <div className="grid gap-3 sm:grid-cols-3">
        <TextField {...bind("agent")} label="Agent" list="agents" required />
        <TextField
          {...bind("baseline")}
          label="Baseline"
          list="versions"
          hint={[
            "For a promotion, the version to be replaced.",
            ...(holders?.map(({ name, version }) => `${version} is in ${name}.`) ?? []),
          ].join(" ")}
          required
        />
        <TextField {...bind("candidate")} label="Candidate" list="versions" required />
      </div>
      <Loaded query={datasets} what="the datasets">
        {(all) => (
          <div className="grid gap-3 sm:grid-cols-3">
            <SelectField
              {...bind("dataset")}
              label="Dataset"
              options={[{ value: "", label: "Choose one" }, ...all.map(({ name }) => name)]}
              hint={all.length === 0 && <TextLink href={paths.datasets()}>Create a dataset first.</TextLink>}
              onChange={({ target }) =>
                edit({ fields: { ...draft.fields, dataset: target.value, dataset_version: "" } })
              }
            />
            <SelectField
              {...bind("dataset_version")}
              label="Dataset version"
              options={[
                { value: "", label: "The latest" },
                ...Array.from({ length: latest }, (_, index) => String(latest - index)),
              ]}
            />
            <TextField
              {...bind("trials")}
              label="Trials"
              inputMode="numeric"
              hint="Runs of each case, by each version."
            />
          </div>
        )}
      </Loaded>
      <ChoicesField
        label="Splits to run"
        hint={`With none ticked, all of them${draft.isGated ? "" : " but the holdout"}.`}
        options={SPLITS}
        labelOf={(split) => `${humanize(split)}${chosen ? ` (${formatNumber(chosen.counts[split as Split])})` : ""}`}
        chosen={draft.splits}
        onChange={(splits) => edit({ splits })}
      />
      <Loaded query={evaluators} what="the evaluators">
        {(all) => (
          <ChoicesField
            label="Evaluators"
            hint="Each at its current version. With none ticked, those that the cases name. A case's tool lists always grade."
            options={all
              .filter((one) => one.current_version && !evaluatorCan(one, "takeFeedback"))
              .map(({ name }) => name)}
            chosen={draft.evaluators}
            onChange={(names) => edit({ evaluators: names })}
          />
        )}
      </Loaded>
      <TextField {...bind("name")} label="Name" hint="Optional, for lists." className="max-w-sm" />
    </Card>
  );
}

export function SimulatorFields({ draft, bind }: PlanEditing): ReactNode {
  const providers = useApiAll("GET /providers", {});
  const isChosen = draft.fields["simulator.provider"] !== "";
  return (
    <Card
      title="Simulator"
      description="For cases with a simulated user: the model that plays it for both versions. Its cost is kept apart."
    >
      <div className="grid gap-3 sm:grid-cols-3">
        <Loaded query={providers} what="the providers">
          {(all) => (
            <SelectField
              {...bind("simulator.provider")}
              label="Provider"
              options={[{ value: "", label: "None" }, ...all.map(({ name }) => name)]}
            />
          )}
        </Loaded>
        {isChosen && (
          <>
            <TextField {...bind("simulator.model")} label="Model" required />
            <TextField {...bind("simulator.parameters.temperature")} label="Temperature" inputMode="decimal" />
            <TextField {...bind("simulator.parameters.top_p")} label="Top p" inputMode="decimal" />
            <TextField {...bind("simulator.parameters.seed")} label="Seed" inputMode="numeric" />
            <TextField
              {...bind("simulator.parameters.max_output_tokens")}
              label="Most output tokens"
              inputMode="numeric"
            />
            <TextField {...bind("simulator.parameters.reasoning_effort")} label="Reasoning effort" />
          </>
        )}
      </div>
      {isChosen && (
        <TextareaField
          {...bind("simulator.prompt")}
          label="Prompt"
          rows={3}
          hint="How to play a user. Left empty, Crivo's own. Each case's goal, persona and facts follow it."
        />
      )}
    </Card>
  );
}

export function CharterFields({ draft, edit, bind }: PlanEditing): ReactNode {
  return (
    <Card
      title="Charter"
      description="Why the versions are compared, and what must never happen. Leave it empty to go without."
    >
      <TextareaField {...bind("charter.decision")} label="Decision" rows={2} hint="What you will do with the answer." />
      <div className="grid gap-3 sm:grid-cols-2">
        <TextField
          {...bind("charter.unit_of_evaluation")}
          label="Unit of evaluation"
          hint="What one case stands for, such as a whole ticket."
        />
        <TextField
          {...bind("charter.hard_failures")}
          label="Hard failures"
          list="hard-failures"
          hint="Names, with commas between them."
        />
        <TextField
          {...bind("charter.constraints.max_cost_usd")}
          label="Most that a run may cost, in USD"
          inputMode="decimal"
        />
        <TextField
          {...bind("charter.constraints.max_latency_seconds")}
          label="Longest that a run may take, in seconds"
          inputMode="decimal"
        />
        <TextField {...bind("charter.failure_modes")} label="Failure modes" hint="Left empty, the organization's." />
      </div>
      <fieldset className="min-w-0">
        <legend className="mb-1 font-medium">System under test</legend>
        <Suggestions id="parts" values={["model", "prompt", "tools", "workflow", "policy"]} />
        <PairsField
          name="charter.system_under_test"
          keyLabel="Part"
          keyList="parts"
          valueLabel="What it is"
          addLabel="Add a part"
          pairs={draft.system}
          onChange={(system) => edit({ system })}
        />
      </fieldset>
    </Card>
  );
}
