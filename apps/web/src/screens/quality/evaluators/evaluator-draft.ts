import { type EvaluatorDefinition, evaluatorDefinitionSchema } from "@crivo/core/evaluators/definition";
import { type EvaluatorEntry, evaluatorEntrySchema } from "@crivo/core/governance/governance-file";
import { type SamplingSettings, samplingSettingsSchema } from "@crivo/core/sampling/settings";
import type { TextIssue } from "@crivo/core/values/issues";
import { type Checked, checkAgainst } from "@crivo/core/values/issues";
import { readText } from "@/ui/form/draft-fields";
import { findRepeatedRows, fromSamplingDraft, type SamplingDraft } from "./editor/sampling-draft.ts";
import { type DefinitionDraft, viewOf } from "./kinds.tsx";

export type EvaluatorDraft = Record<"name" | "owner" | "risk", string> & {
  definition: DefinitionDraft;
  sampling: SamplingDraft;
};

export function readDefinition({ definition }: EvaluatorDraft): Checked<EvaluatorDefinition, TextIssue> {
  const issues = viewOf(definition).findIssues?.(definition) ?? [];
  return issues.length > 0
    ? { ok: false, issues }
    : checkAgainst(evaluatorDefinitionSchema, viewOf(definition).fromDraft(definition));
}

/** Undefined while it is off or has an issue. */
export function readSampling({ sampling }: EvaluatorDraft): SamplingSettings | undefined {
  return samplingSettingsSchema.safeParse(fromSamplingDraft(sampling)).data;
}

export function readEntry({
  name,
  owner,
  risk,
  definition,
  sampling,
}: EvaluatorDraft): Checked<EvaluatorEntry, TextIssue> {
  const issues = findRepeatedRows(sampling);
  if (issues.length > 0) return { ok: false, issues };
  return checkAgainst(evaluatorEntrySchema, {
    ...viewOf(definition).fromDraft(definition),
    name: name.trim(),
    owner: readText(owner),
    risk: readText(risk),
    sampling: fromSamplingDraft(sampling),
  });
}
