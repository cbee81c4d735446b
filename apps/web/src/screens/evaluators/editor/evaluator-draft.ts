import { type EvaluatorDefinition, evaluatorDefinitionSchema } from "@crivo/core/evaluators/definition";
import { type EvaluatorEntry, evaluatorEntrySchema } from "@crivo/core/governance/governance-file";
import { type SamplingSettings, samplingSettingsSchema } from "@crivo/core/sampling/settings";
import { type Checked, checkAgainst } from "@crivo/core/values/faults";
import { readText } from "./draft-fields.ts";
import { fromJudgeDraft, type JudgeDraft } from "./judge-draft.ts";
import { findRepeatedRows, fromSamplingDraft, type SamplingDraft } from "./sampling-draft.ts";

export type EvaluatorDraft = { name: string; owner: string; risk: string; judge: JudgeDraft; sampling: SamplingDraft };

export function readDefinition({ judge }: EvaluatorDraft): Checked<EvaluatorDefinition> {
  return checkAgainst(evaluatorDefinitionSchema, fromJudgeDraft(judge));
}

/** Undefined while it is off or has a fault. */
export function readSampling({ sampling }: EvaluatorDraft): SamplingSettings | undefined {
  return samplingSettingsSchema.safeParse(fromSamplingDraft(sampling)).data;
}

export function readEntry({ name, owner, risk, judge, sampling }: EvaluatorDraft): Checked<EvaluatorEntry> {
  const faults = findRepeatedRows(sampling);
  if (faults.length > 0) return { ok: false, faults };
  return checkAgainst(evaluatorEntrySchema, {
    ...fromJudgeDraft(judge),
    name: name.trim(),
    owner: readText(owner),
    risk: readText(risk),
    sampling: fromSamplingDraft(sampling),
  });
}
