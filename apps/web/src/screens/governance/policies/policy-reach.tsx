import { describeCondition } from "@crivo/core/policies/policy";
import type { ReactNode } from "react";
import { Button } from "@/ui/button";
import { binder, type Editing } from "@/ui/form/draft-fields";
import { SelectField, TextField } from "@/ui/form/fields";
import {
  adviseForm,
  type EvaluatorChoice,
  formOf,
  hardFailureConditions,
  type PolicyDraft,
  type PolicyForm,
  startForm,
} from "./policy-draft.ts";

const FORM_OPTIONS: { value: PolicyForm; label: string }[] = [
  { value: "risk", label: "more of a version's runs than a risk limit" },
  { value: "window", label: "a share of recent evaluations" },
  { value: "each", label: "any one evaluation" },
];

const BASIS_OPTIONS = [
  { value: "judged", label: "as the judge scores them" },
  { value: "truth", label: "in truth, allowing for the judge's errors" },
];

const WHY_A_LIMIT: Partial<Record<PolicyForm, string>> = {
  each: "A judge is sometimes wrong, so at volume one bad score is bound to come. A risk limit is advised.",
  window: "A window can pass a bad version or stop a good one by chance. A risk limit says how often.",
};

/** How many bad scores it takes: the part of the sentence in which the three forms of policy differ. */
export function Reach({
  draft,
  evaluator,
  onChange,
}: Editing<PolicyDraft> & { evaluator: EvaluatorChoice | undefined }): ReactNode {
  const { over, risk } = draft;
  const isJudge = evaluator?.isJudge ?? false;
  const measure = evaluator?.measures.find(({ name }) => name === draft.measure);
  const form = formOf(draft);
  return (
    <div className="space-y-2">
      <SelectField
        name={risk ? "risk" : "over"}
        label="Tested on"
        hideLabel
        hint={adviseForm(draft, evaluator) === "risk" && WHY_A_LIMIT[form]}
        options={FORM_OPTIONS.filter(({ value }) => value !== "risk" || risk || !evaluator?.isVolunteered)}
        value={form}
        onChange={({ target }) => onChange(startForm(target.value as PolicyForm, isJudge))}
      />
      {over && <WindowFields draft={over} onChange={(changes) => onChange({ over: { ...over, ...changes } })} />}
      {risk && (
        <RiskFields
          draft={risk}
          isJudge={isJudge}
          onChange={(changes) => onChange({ risk: { ...risk, ...changes } })}
        />
      )}
      {form !== "each" && measure && (
        <div className="flex flex-wrap gap-2 empty:hidden">
          {hardFailureConditions(measure).map((condition) => (
            <Button
              key={condition.threshold}
              size="small"
              onClick={() => onChange({ ...condition, ...startForm("each", isJudge) })}
            >
              Fire on one hard failure: {describeCondition(condition)}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}

const NUMBER = { hideLabel: true, inputMode: "decimal", className: "flex-[1_1_4rem]" } as const;

function WindowFields(editing: Editing<NonNullable<PolicyDraft["over"]>>): ReactNode {
  const bind = binder(editing);
  return (
    <div className="flex flex-wrap gap-x-2 gap-y-1">
      <Words>over</Words>
      <TextField name="over.share" label="Share" {...NUMBER} {...bind("share")} />
      <Words>% of a version's last</Words>
      <TextField name="over.evaluations" label="Window" {...NUMBER} inputMode="numeric" {...bind("evaluations")} />
      <Words>evaluations</Words>
    </div>
  );
}

function RiskFields({
  isJudge,
  ...editing
}: Editing<NonNullable<PolicyDraft["risk"]>> & { isJudge: boolean }): ReactNode {
  const bind = binder(editing);
  return (
    <>
      <div className="flex flex-wrap gap-x-2 gap-y-1">
        <Words>of</Words>
        <TextField name="risk.at_most" label="Limit" {...NUMBER} {...bind("at_most")} />
        <Words>%, with</Words>
        <TextField name="risk.confidence" label="Confidence" {...NUMBER} {...bind("confidence")} />
        <Words>% confidence</Words>
      </div>
      {isJudge && <SelectField name="risk.basis" label="Basis" hideLabel options={BASIS_OPTIONS} {...bind("basis")} />}
    </>
  );
}

export function Words({ children }: { children: string }): ReactNode {
  return <span className="text-right text-muted leading-8">{children}</span>;
}
