import { type Measure, positionOf, type Score } from "@crivo/core/evaluators/measure";
import { isAmong } from "@crivo/core/evaluators/passing";
import { type PolicyEntry, policyEntrySchema } from "@crivo/core/governance/governance-file";
import { COMPARISONS, findMisfit, isBreach, type PolicyRule } from "@crivo/core/policies/policy";
import type { RiskLimit } from "@crivo/core/risk/limit";
import { type Checked, checkAgainst, type TextIssue } from "@crivo/core/values/issues";

/** A policy as its form holds it: the threshold as typed, and empty where a policy leaves a field out. */
export type PolicyDraft = Omit<PolicyEntry, "threshold" | "over" | "risk" | "agent" | "environments"> & {
  /** The share, the limit and the confidence are percentages. */
  over?: { evaluations: string; share: string };
  risk?: { at_most: string; confidence: string; basis: RiskLimit["basis"] };
  threshold: string;
  agent: string;
  environments: string[];
};

export type EvaluatorChoice = { name: string; measures: Measure[]; isJudge: boolean; isVolunteered?: boolean };

export type PolicyForm = "risk" | "window" | "each";
type Condition = Pick<PolicyDraft, "measure" | "when" | "threshold">;

export const formOf = ({ risk, over }: PolicyDraft): PolicyForm => (risk ? "risk" : over ? "window" : "each");

/** A judge starts on its own verdicts, which need no labels. A rule's are the truth. */
export function startForm(form: PolicyForm, isJudge: boolean): Pick<PolicyDraft, "over" | "risk"> {
  return {
    over: form === "window" ? { evaluations: "200", share: "5" } : undefined,
    risk: form === "risk" ? { at_most: "5", confidence: "95", basis: isJudge ? "judged" : "truth" } : undefined,
  };
}

/** One bad score suits a rule, and what must never happen. Any other verdict of a judge is bound to be wrong at times. */
export function adviseForm(draft: PolicyDraft, evaluator: EvaluatorChoice | undefined): PolicyForm {
  if (!evaluator?.isJudge || draft.action === "log") return "each";
  const measure = evaluator.measures.find(({ name }) => name === draft.measure);
  return measure && isHardFailure(draft, measure) ? "each" : "risk";
}

/** The draft in the advised form, with whatever was typed into that form. */
export function withAdvisedForm(draft: PolicyDraft, evaluator: EvaluatorChoice | undefined): PolicyDraft {
  const form = adviseForm(draft, evaluator);
  return form === formOf(draft) ? draft : { ...draft, ...startForm(form, evaluator?.isJudge ?? false) };
}

/** Whether every score that meets the condition is one of the measure's hard failures. */
function isHardFailure({ when, threshold }: Condition, measure: Measure): boolean {
  const hard = measure.hard_failure ?? [];
  const value = readThreshold(threshold.trim(), measure.type);
  if (hard.length === 0 || value === undefined) return false;
  if (measure.type === "number") return when === "equals" && isAmong(measure, hard, value);
  const breaches = scoresOf(measure, hard.length + 1).filter((score) =>
    isBreach({ when, threshold: value } as PolicyRule, measure, score),
  );
  return breaches.length > 0 && breaches.every((score) => isAmong(measure, hard, score));
}

/** A scale's scores. Of a range of numbers, which may be long, only `count` from each end and the hard failures. */
function scoresOf(measure: Measure, count: number): Score[] {
  if (measure.type === "boolean") return [false, true];
  if (measure.type === "label") return measure.labels;
  const { min, max, hard_failure = [] } = measure;
  const ends = Array.from({ length: count }, (_, step) => [min + step, max - step]).flat();
  return [...ends.filter((score) => score >= min && score <= max), ...hard_failure];
}

/** Conditions that together catch just the measure's hard failures: one, if they fill an end of its scale. */
export function hardFailureConditions(measure: Measure): Condition[] {
  const values = (measure.hard_failure ?? []).toSorted((a, b) => positionOf(measure, a) - positionOf(measure, b));
  const condition = (when: Condition["when"], value: Score | undefined): Condition => ({
    measure: measure.name,
    when,
    threshold: (measure.type === "label" && measure.labels[positionOf(measure, value ?? "")]) || String(value),
  });
  const ends = values.length > 1 ? [condition("at_most", values.at(-1)), condition("at_least", values[0])] : [];
  const whole = ends.find((one) => comparisonsFor(measure).includes(one.when) && isHardFailure(one, measure));
  return whole ? [whole] : values.map((value) => condition("equals", value));
}

export function comparisonsFor(measure: Measure | undefined): readonly PolicyRule["when"][] {
  return measure?.type === "boolean" ? ["equals", "not_equals"] : COMPARISONS;
}

/** A first condition that looks for this measure's bad end. A number's threshold is left for the user to choose. */
export function conditionFor(measure: Measure | undefined): Condition {
  if (!measure) return { measure: "", when: "below", threshold: "" };
  const isLowBad = measure.better === "higher";
  if (measure.type === "boolean") return { measure: measure.name, when: "equals", threshold: String(!isLowBad) };
  if (measure.type === "label") return { measure: measure.name, when: "at_most", threshold: measure.labels[0] ?? "" };
  return { measure: measure.name, when: isLowBad ? "below" : "above", threshold: "" };
}

export function toDraft(policy: PolicyEntry): PolicyDraft {
  return {
    ...policy,
    threshold: String(policy.threshold),
    over: policy.over && { evaluations: String(policy.over.evaluations), share: toPercentage(policy.over.share) },
    risk: policy.risk && {
      at_most: toPercentage(policy.risk.at_most),
      confidence: toPercentage(policy.risk.confidence),
      basis: policy.risk.basis,
    },
    agent: policy.agent ?? "",
    environments: policy.environments ?? [],
  };
}

export function readDraft(draft: PolicyDraft, measures: readonly Measure[]): Checked<PolicyEntry, TextIssue> {
  const type = measures.find(({ name }) => name === draft.measure)?.type;
  const checked = checkAgainst(policyEntrySchema, {
    ...draft,
    name: draft.name.trim(),
    threshold: readThreshold(draft.threshold.trim(), type),
    over: draft.over && { evaluations: Number(draft.over.evaluations), share: readPercentage(draft.over.share) },
    risk: draft.risk && {
      at_most: readPercentage(draft.risk.at_most),
      confidence: readPercentage(draft.risk.confidence),
      basis: draft.risk.basis,
    },
    agent: draft.agent || undefined,
    environments: draft.environments.length ? draft.environments : undefined,
  });
  if (!checked.ok) return { ok: false, issues: checked.issues.map(asPercentage) };
  // A policy that no longer fits its evaluator can still be turned off.
  const misfit = draft.enabled && findMisfit(checked.value, measures);
  return misfit ? { ok: false, issues: [misfit] } : checked;
}

const toPercentage = (share: number): string => String(Number((share * 100).toPrecision(15)));
const readPercentage = (text: string): string => `${text.trim().replace(/ ?%$/, "").replace(/^\./, "0.")}%`;

/** The schema would advise a fraction, and 0.05 typed into such a field means 0.05%. */
function asPercentage(issue: TextIssue): TextIssue {
  return ["over.share", "risk.at_most", "risk.confidence"].includes(issue.field) && issue.message.includes("fraction")
    ? { field: issue.field, message: "must be from 0 to 100, such as 2.5" }
    : issue;
}

function readThreshold(text: string, type: Measure["type"] | undefined): Score | undefined {
  if (text === "") return undefined;
  if (type === "boolean") return text === "true" || (text === "false" ? false : text);
  return type === "label" || !Number.isFinite(Number(text)) ? text : Number(text);
}
