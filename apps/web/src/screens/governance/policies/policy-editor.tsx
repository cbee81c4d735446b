import { can } from "@crivo/core/evaluators/kinds";
import { isVolunteered } from "@crivo/core/feedback/feedback";
import type { Action } from "@crivo/core/policies/policy";
import { useQuery } from "@tanstack/react-query";
import { type ReactElement, type ReactNode, useState } from "react";
import { apiAll } from "@/client/api";
import { invalidInput } from "@/client/api-error";
import type { Policy } from "@/client/resources";
import { evaluatorCan } from "@/screens/records/evaluators/evaluator";
import { CloseButton, Dialog, DialogForm } from "@/ui/dialog";
import { ChoicesField } from "@/ui/form/choices-field";
import { Checkbox } from "@/ui/form/controls";
import { useDraft } from "@/ui/form/draft-fields";
import { TextField } from "@/ui/form/fields";
import { Notice } from "@/ui/notice";
import { saveEdit } from "@/ui/save-edit";
import { Loaded, NothingYet } from "@/ui/states";
import { toastApplied } from "@/ui/toast-applied";
import {
  conditionFor,
  type EvaluatorChoice,
  type PolicyDraft,
  readDraft,
  toDraft,
  withAdvisedForm,
} from "./policy-draft.ts";
import { PolicyPreview } from "./policy-preview.tsx";
import { PolicySentence } from "./policy-sentence.tsx";

const EFFECTS: Record<Action, string> = {
  log: "A breach is recorded on its evaluation. Nobody is told and nothing is stopped.",
  alert: "A breach opens an alert, which stays open until someone resolves it. Nothing is stopped.",
  block:
    "Block stops promotion, not answers. The agent keeps serving its users, and the version that breached can't advance until someone resolves the alert. Scores already on record are tested too.",
};

const RISK_EFFECTS: Partial<Record<Action, string>> = {
  alert:
    "An alert opens once a version's runs show that it is over the limit. One bad score opens none, and nothing is stopped.",
  block:
    "Block stops promotion, not answers. A version advances only once its runs show that it is within the limit, and one that is over it opens an alert. Scores already on record count too.",
};

/** Writes a new policy, or a new revision of `policy`. */
export function PolicyEditor({ policy, trigger }: { policy?: Policy; trigger: ReactElement }): ReactNode {
  return (
    <Dialog wide title={policy ? `Edit ${policy.name}` : "New policy"} trigger={trigger}>
      <WithChoices policy={policy} />
    </Dialog>
  );
}

type FormProps = { policy?: Policy };
type Choices = { evaluators: EvaluatorChoice[]; agents: string[]; environments: string[]; taken: string[] };

function WithChoices(props: FormProps): ReactNode {
  const query = useQuery({ queryKey: ["policy choices"], queryFn: loadChoices, gcTime: 0 });
  return (
    <Loaded query={query} what="the evaluators">
      {(choices) =>
        choices.evaluators.length > 0 || props.policy ? (
          <PolicyForm {...props} choices={choices} />
        ) : (
          <NothingYet title="A policy needs an evaluator" action={<CloseButton>Go back</CloseButton>}>
            It tests a measure that an evaluator scores. Add an evaluator first.
          </NothingYet>
        )
      }
    </Loaded>
  );
}

async function loadChoices(): Promise<Choices> {
  const namesOf = (rows: { name: string }[]): string[] => rows.map(({ name }) => name);
  const [evaluators, agents, environments, policies] = await Promise.all([
    apiAll("GET /evaluators", {}),
    apiAll("GET /agents", {}),
    apiAll("GET /environments", {}),
    apiAll("GET /policies", {}),
  ]);
  return {
    evaluators: evaluators
      .filter((one) => evaluatorCan(one, "sampleTraffic"))
      .map(({ name, current_version, draft_version }) => {
        const measures = [current_version, draft_version].flatMap((version) => version?.measures ?? []);
        return {
          name,
          isVolunteered: isVolunteered((current_version ?? draft_version)?.definition),
          isJudge: can((current_version ?? draft_version)?.definition, "beCalibrated"),
          measures: measures.filter((measure) => measure === measures.find((first) => first.name === measure.name)),
        };
      }),
    agents: namesOf(agents).sort(),
    environments: namesOf(environments),
    taken: namesOf(policies),
  };
}

function firstDraft(policy: Policy | undefined, [evaluator]: EvaluatorChoice[]): PolicyDraft {
  if (policy) {
    const { revision: _revision, updated_at: _updatedAt, ...entry } = policy;
    return toDraft(entry);
  }
  const condition = conditionFor(evaluator?.measures[0]);
  return {
    name: "",
    evaluator: evaluator?.name ?? "",
    ...condition,
    action: "alert",
    agent: "",
    environments: [],
    enabled: true,
  };
}

function PolicyForm({ policy, choices }: FormProps & { choices: Choices }): ReactNode {
  const { draft: typed, onChange, bind } = useDraft(() => firstDraft(policy, choices.evaluators));
  // A new policy's form follows its evaluator and condition, until the person chooses or fills in one.
  const [isFormChosen, setFormChosen] = useState(policy !== undefined);
  const evaluator = choices.evaluators.find(({ name }) => name === typed.evaluator);
  const draft = isFormChosen ? typed : withAdvisedForm(typed, evaluator);
  const change = (changes: Partial<PolicyDraft>): void => {
    if ("risk" in changes || "over" in changes) setFormChosen(true);
    onChange(changes);
  };
  const measures = evaluator?.measures ?? [];
  // The name plays no part in the preview, and may be typed last.
  const previewed = readDraft({ ...draft, name: "preview", enabled: true }, measures);

  const save = async (_: unknown, base?: Policy): Promise<void> => {
    // An entry replaces its namesake whole, which someone writing a new policy does not mean.
    if (!policy && choices.taken.includes(draft.name.trim()))
      throw invalidInput([{ field: "name", message: "another policy already has it" }]);
    const entry = readDraft(draft, measures);
    if (!entry.ok) throw invalidInput(entry.issues);
    const result = await saveEdit("POST /config", { policies: [entry.value] }, { policies: [base] });
    toastApplied(result, result.changes[0]?.summary ?? "Nothing changed.");
  };

  return (
    <DialogForm submitLabel="Save policy" issuePrefix="policies[0]." base={policy} onSubmit={save}>
      {!policy && <TextField name="name" label="Name" autoFocus required {...bind("name")} />}
      <PolicySentence draft={draft} evaluators={choices.evaluators} agents={choices.agents} onChange={change} />
      <Notice tone={draft.action === "block" ? "warn" : "neutral"}>
        {(draft.risk && RISK_EFFECTS[draft.action]) ?? EFFECTS[draft.action]}
      </Notice>
      <ChoicesField
        label="Only executions from"
        hint="With none ticked, it tests every execution."
        options={[...choices.environments, ...(policy?.environments ?? [])]}
        chosen={draft.environments}
        onChange={(environments) => change({ environments })}
      />
      <PolicyPreview rule={previewed} />
      <Checkbox
        label="Enabled"
        hint="Turning a policy off leaves its open alerts open."
        checked={draft.enabled}
        onChange={({ target }) => change({ enabled: target.checked })}
      />
    </DialogForm>
  );
}
