"use client";

import { can } from "@crivo/core/evaluators/kinds";
import { unitOf } from "@crivo/core/evaluators/unit";
import { isVolunteered } from "@crivo/core/feedback/feedback";
import { isPassRate } from "@crivo/core/rollouts/weigh-scores";
import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api } from "@/client/api";
import { invalidInput } from "@/client/api-error";
import { useApi, useApiAll, useNames } from "@/client/hooks";
import { paths } from "@/client/paths";
import { BasisField } from "@/screens/release/gate/basis-field";
import { Reasons, VerdictBanner } from "@/screens/release/gate/verdict";
import { ButtonLink, SubmitButton } from "@/ui/button";
import { Card } from "@/ui/card";
import { Checkbox } from "@/ui/form/controls";
import { SelectField, TextareaField, TextField } from "@/ui/form/fields";
import { Form, type FormValues } from "@/ui/form/form";
import { Page } from "@/ui/page";
import { Loaded } from "@/ui/states";
import { type SetUrlState, useUrlState } from "@/ui/use-url-state";
import { type Guarded, readRolloutForm } from "./read-rollout-form.ts";

export function NewRolloutScreen(): ReactNode {
  const router = useRouter();
  const [url] = useUrlState();
  const [guarded, setGuarded] = useState<Guarded[]>([]);
  const [isShadowed, setShadowed] = useState(true);
  const start = useMutation({
    async mutationFn(values: FormValues) {
      const { request, issues } = readRolloutForm(values, guarded);
      if (issues.length > 0) throw invalidInput(issues);
      return api("POST /rollouts", { ...request, sweep_id: url.get("sweep_id") });
    },
    onSuccess: ({ rollout }) => rollout && router.push(paths.rollout(rollout.id)),
  });
  return (
    <Page
      title="New rollout"
      description="Starting needs a pass from the gate. Deploy the candidate's code first: your agent chooses between the two versions."
      breadcrumbs={[{ label: "Rollouts", href: paths.rollouts() }]}
    >
      <div className="max-w-4xl">
        <Form onSubmit={start.mutate} error={start.error}>
          <VersionFields onChange={start.reset} />
          <StepFields onShadow={setShadowed} />
          <MetricFields isShadowed={isShadowed} guarded={guarded} onChange={setGuarded} />
          {start.data?.allowed === false && (
            <Card flush>
              <VerdictBanner answer={start.data} />
              <Reasons reasons={start.data.reasons} />
            </Card>
          )}
          <div className="flex flex-wrap items-center gap-2">
            <SubmitButton busy={start.isPending}>Start rollout</SubmitButton>
            <ButtonLink href={paths.rollouts()}>Cancel</ButtonLink>
            {start.error && <span className="text-bad">Not started. The reason is above.</span>}
          </div>
        </Form>
      </div>
    </Page>
  );
}

function VersionFields({ onChange }: { onChange: () => void }): ReactNode {
  const [url, setUrl] = useUrlState();
  const choose: SetUrlState = (changes) => {
    setUrl(changes);
    onChange();
  };
  const agents = useNames("GET /agents", {});
  const agent = url.get("agent") ?? agents[0] ?? "";
  return (
    <Card title="Versions">
      <div className="grid gap-4 sm:grid-cols-3">
        <SelectField
          name="agent"
          label="Agent"
          options={agents}
          value={agent}
          onChange={({ target }) => choose({ agent: target.value, version: null, to: null, sweep_id: null })}
        />
        {agent && <CandidateFields agent={agent} choose={choose} />}
      </div>
    </Card>
  );
}

function CandidateFields({ agent, choose }: { agent: string; choose: SetUrlState }): ReactNode {
  const [url] = useUrlState();
  const versions = useApiAll("GET /agents/{name}/versions", { name: agent }).data ?? [];
  const environments = useApi("GET /agents/{name}", { name: agent }).data?.environments.slice(1);
  const version = url.get("version") ?? versions.find(({ standing_harms }) => standing_harms === 0)?.name ?? "";
  const next = versions.find(({ name }) => name === version)?.next_environment;
  const to = url.get("to") ?? next ?? environments?.at(-1)?.name ?? "";
  const stable = environments?.find(({ name }) => name === to)?.version;
  return (
    <>
      <SelectField
        name="version"
        label="Candidate"
        options={versions.map(({ name, standing_harms }) => ({
          value: name,
          label: standing_harms ? `${name} (did harm)` : name,
        }))}
        value={version}
        onChange={({ target }) => choose({ version: target.value })}
      />
      <SelectField
        name="to"
        label="Environment"
        hint={environments && describeStable(stable, version)}
        options={environments?.map(({ name }) => name) ?? []}
        value={to}
        onChange={({ target }) => choose({ to: target.value })}
      />
    </>
  );
}

function describeStable(stable: string | null | undefined, candidate: string): string {
  if (!stable) return "No version is here to compare with.";
  return stable === candidate ? `${stable} is here already. Choose another candidate.` : `It would replace ${stable}.`;
}

function StepFields({ onShadow }: { onShadow: (isShadowed: boolean) => void }): ReactNode {
  return (
    <Card title="Steps">
      <Checkbox
        name="shadow"
        label="Begin in shadow"
        hint="The candidate runs on live inputs, and nobody sees its answers."
        defaultChecked
        onChange={({ target }) => onShadow(target.checked)}
      />
      <div className="grid gap-4 sm:grid-cols-3">
        <TextField
          name="shadowed_share"
          label="Requests shadowed, in percent"
          hint="What your agent does. Fewer shadows hold the step."
          inputMode="decimal"
          defaultValue="100"
        />
        <TextField
          name="steps"
          label="Canary shares, in percent"
          hint="Separated by commas. Full follows the last."
          defaultValue="10, 50"
        />
        <TextareaField
          name="eligible_slices"
          label="Eligible slices"
          hint="One a line. Empty means all traffic."
          rows={2}
        />
      </div>
      <Checkbox name="automatic" label="Advance automatically" hint="Stopping on harm is always automatic." />
    </Card>
  );
}

type MetricFieldsProps = { isShadowed: boolean; guarded: Guarded[]; onChange: (guarded: Guarded[]) => void };

function MetricFields({ isShadowed, guarded, onChange }: MetricFieldsProps): ReactNode {
  const evaluators = useApiAll("GET /evaluators", {});
  return (
    <Card
      title="Guarded measures"
      description="The margin is the drop that you tolerate. A smaller one takes more scores to clear."
    >
      <Loaded query={evaluators} what="the evaluators">
        {(rows) => {
          const offered = rows
            .filter(({ current_version }) => !isVolunteered(current_version?.definition))
            .flatMap(
              ({ name, current_version }) =>
                current_version?.measures.map((measure) => ({
                  metric: { evaluator: name, measure: measure.name },
                  isBarred: isShadowed && unitOf(current_version.definition) === "conversation",
                  hasBasis: can(current_version.definition, "beCalibrated") && isPassRate(measure),
                })) ?? [],
            );
          if (offered.length === 0) return <p className="text-muted">No evaluator has an approved version yet.</p>;
          return offered.map(({ metric, isBarred, hasBasis }) => {
            const label = `${metric.measure} of ${metric.evaluator}`;
            const at = guarded.findIndex((one) => one.evaluator === metric.evaluator && one.measure === metric.measure);
            return (
              <div key={label} className="space-y-2">
                <Checkbox
                  label={label}
                  hint={
                    isBarred
                      ? "It scores conversations, so it needs a rollout that does not begin in shadow."
                      : undefined
                  }
                  disabled={isBarred && at < 0}
                  checked={at >= 0}
                  onChange={() => onChange(at >= 0 ? guarded.toSpliced(at, 1) : [...guarded, metric])}
                />
                {at >= 0 && (
                  <div className="ml-6 grid gap-4 sm:grid-cols-[12rem_1fr]">
                    <TextField
                      name={`metrics[${at}].margin`}
                      label="Margin, in points"
                      inputMode="decimal"
                      defaultValue="5"
                    />
                    {hasBasis && <BasisField name={`metrics[${at}].basis`} />}
                  </div>
                )}
              </div>
            );
          });
        }}
      </Loaded>
    </Card>
  );
}
