import type { Measure } from "@crivo/core/evaluators/measure";
import type { Action } from "@crivo/core/policies/policy";
import type { ReactNode } from "react";
import { describeScale } from "@/screens/records/evaluators/describe-scale";
import { binder } from "@/ui/form/draft-fields";
import { SelectField, TextField } from "@/ui/form/fields";
import { comparisonsFor, conditionFor, type EvaluatorChoice, type PolicyDraft } from "./policy-draft.ts";
import { Reach, Words } from "./policy-reach.tsx";

const COMPARISON_WORDS = {
  below: "is below",
  at_most: "is at most",
  above: "is above",
  at_least: "is at least",
  equals: "is",
  not_equals: "is not",
};

const ACTION_OPTIONS: { value: Action; label: string }[] = [
  { value: "log", label: "log it" },
  { value: "alert", label: "open an alert" },
  { value: "block", label: "block promotion" },
];

type SentenceProps = {
  draft: PolicyDraft;
  evaluators: EvaluatorChoice[];
  agents: string[];
  onChange: (changes: Partial<PolicyDraft>) => void;
};

/** "When helpfulness finds that solved is below 2 for any agent, then block promotion." */
export function PolicySentence({ draft, evaluators, agents, onChange }: SentenceProps): ReactNode {
  const bind = binder({ draft, onChange });
  const measuresOf = (evaluator: string): Measure[] =>
    evaluators.find(({ name }) => name === evaluator)?.measures ?? [];
  const measures = measuresOf(draft.evaluator);
  const measure = measures.find(({ name }) => name === draft.measure);
  const choices =
    measure?.type === "boolean" ? ["true", "false"] : measure?.type === "label" ? measure.labels : undefined;
  const threshold = {
    name: "threshold",
    label: "Threshold",
    hideLabel: true,
    ...bind("threshold"),
    className: "flex-[1_1_8rem]",
  };

  return (
    <fieldset
      aria-label="Rule"
      className="grid min-w-0 grid-cols-[auto_minmax(0,1fr)] gap-x-3 gap-y-2.5 rounded-lg border bg-sunken p-4"
    >
      <Words>When</Words>
      <SelectField
        name="evaluator"
        label="Evaluator"
        hideLabel
        options={evaluators.map(({ name }) => name)}
        value={draft.evaluator}
        onChange={({ target }) => onChange({ evaluator: target.value, ...conditionFor(measuresOf(target.value)[0]) })}
      />
      <Words>finds that</Words>
      <div>
        <div className="flex flex-wrap gap-2">
          <SelectField
            name="measure"
            label="Measure"
            hideLabel
            className="flex-[2_1_9rem]"
            options={measures.map(({ name }) => name)}
            value={draft.measure}
            onChange={({ target }) => onChange(conditionFor(measures.find(({ name }) => name === target.value)))}
          />
          <SelectField
            name="when"
            label="Comparison"
            hideLabel
            className="flex-[1_1_7rem]"
            options={comparisonsFor(measure).map((value) => ({ value, label: COMPARISON_WORDS[value] }))}
            {...bind("when")}
          />
          {choices ? (
            <SelectField {...threshold} options={choices} />
          ) : (
            <TextField {...threshold} placeholder="Threshold" />
          )}
        </div>
        {measure && (
          <p className="wrap-anywhere mt-1 text-muted text-xs">{`${measure.name}: ${describeScale(measure)}`}</p>
        )}
      </div>
      <Words>in</Words>
      <Reach draft={draft} evaluator={evaluators.find(({ name }) => name === draft.evaluator)} onChange={onChange} />
      <Words>for</Words>
      <SelectField
        name="agent"
        label="Agent"
        hideLabel
        options={[{ value: "", label: "any agent" }, ...agents]}
        {...bind("agent")}
      />
      <Words>then</Words>
      <SelectField name="action" label="Action" hideLabel options={ACTION_OPTIONS} {...bind("action")} />
    </fieldset>
  );
}
