import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { type Capability, can } from "@crivo/core/evaluators/kinds";
import { unitOf } from "@crivo/core/evaluators/unit";
import type { Use } from "@crivo/core/wording/issues";
import { findDefinitionIssues } from "@crivo/judges/kinds";
import { invalidField, invalidFields } from "#platform/errors";
import { definitionOf, type StoredEvaluator } from "./stored-evaluator.ts";

/** Sampling, policies and labels belong to an evaluator, not to a version, so all its versions agree on these. */
const LASTING = ["gradeRun", "sampleTraffic", "comparePairs"] as const satisfies Capability[];

export function newestDefinitionOf({ versions: [newest] }: StoredEvaluator): EvaluatorDefinition | undefined {
  return newest && definitionOf(newest);
}

export function refuseUnable(evaluator: StoredEvaluator, wanted: (typeof LASTING)[number], use: Use): void {
  const kind = newestDefinitionOf(evaluator)?.kind;
  if (kind && !can({ kind }, wanted))
    throw invalidField("evaluator", "issue.unable", { name: evaluator.name, kind, use });
}

export function refuseChangeOfKind(evaluator: StoredEvaluator, after: EvaluatorDefinition): void {
  const { name, unit } = evaluator;
  if (unit !== unitOf(after)) throw invalidField("unit", "issue.change_of_unit", { name, unit });
  const before = newestDefinitionOf(evaluator);
  if (!before || LASTING.every((capability) => can(before, capability) === can(after, capability))) return;
  const is_new = can(before, "sampleTraffic");
  const { kind } = is_new ? after : before;
  throw invalidField("kind", "issue.change_of_kind", { name, kind, is_new });
}

/** `prefix` is where the definition stands in the caller's input. */
export function refuseUnusable(definition: EvaluatorDefinition, prefix: string = ""): void {
  const issues = findDefinitionIssues(definition);
  if (issues.length > 0) throw invalidFields(issues.map((issue) => ({ ...issue, field: prefix + issue.field })));
}
