import type { Measure } from "@crivo/core/evaluators/measure";
import { type PolicyEntry, policyEntrySchema } from "@crivo/core/governance/governance-file";
import { COMPARISONS, findMisfit, type PolicyRule } from "@crivo/core/policies/policy";
import { type Checked, checkAgainst, type TextIssue } from "@crivo/core/values/issues";

/** A policy as its form holds it: the threshold as typed, and empty where a policy leaves a field out. */
export type PolicyDraft = Omit<PolicyEntry, "threshold" | "over" | "agent" | "environments"> & {
  /** The share is a percentage. */
  over?: { evaluations: string; share: string };
  threshold: string;
  agent: string;
  environments: string[];
};

export const ADVISED_WINDOW = { evaluations: "200", share: "5" };

export function comparisonsFor(measure: Measure | undefined): readonly PolicyRule["when"][] {
  return measure?.type === "boolean" ? ["equals", "not_equals"] : COMPARISONS;
}

/** A first condition that looks for this measure's bad end. A number's threshold is left for the user to choose. */
export function conditionFor(measure: Measure | undefined): Pick<PolicyDraft, "measure" | "when" | "threshold"> {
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
    over: policy.over && {
      evaluations: String(policy.over.evaluations),
      share: String(Number((policy.over.share * 100).toPrecision(15))),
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
    over: draft.over && {
      evaluations: Number(draft.over.evaluations),
      share: `${draft.over.share.trim().replace(/ ?%$/, "").replace(/^\./, "0.")}%`,
    },
    agent: draft.agent || undefined,
    environments: draft.environments.length ? draft.environments : undefined,
  });
  if (!checked.ok) return { ok: false, issues: checked.issues.map(asPercentage) };
  // A policy that no longer fits its evaluator can still be turned off.
  const misfit = draft.enabled && findMisfit(checked.value, measures);
  return misfit ? { ok: false, issues: [misfit] } : checked;
}

/** The schema would advise a fraction, and 0.05 typed into this field means 0.05%. */
function asPercentage(issue: TextIssue): TextIssue {
  return issue.field === "over.share" && issue.message.includes("fraction")
    ? { field: issue.field, message: "must be from 0 to 100, such as 2.5" }
    : issue;
}

function readThreshold(text: string, type: Measure["type"] | undefined): unknown {
  if (text === "") return undefined;
  if (type === "boolean") return text === "true" || (text === "false" ? false : text);
  return type === "label" || !Number.isFinite(Number(text)) ? text : Number(text);
}
