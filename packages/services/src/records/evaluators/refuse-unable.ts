import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { type Capability, can, explainUnable } from "@crivo/core/evaluators/kinds";
import { invalidField } from "#platform/errors";
import { definitionOf, type StoredEvaluator } from "./stored-evaluator.ts";

/** Sampling, policies and labels belong to an evaluator, not to a version, so all its versions agree on these. */
const LASTING = ["gradeRun", "sampleTraffic", "comparePairs"] as const satisfies Capability[];

export function newestDefinitionOf({ versions: [newest] }: StoredEvaluator): EvaluatorDefinition | undefined {
  return newest && definitionOf(newest);
}

/** `what` completes "so it", as in "can have no policy". */
export function refuseUnable(evaluator: StoredEvaluator, wanted: (typeof LASTING)[number], what: string): void {
  const kind = newestDefinitionOf(evaluator)?.kind;
  if (kind && !can({ kind }, wanted)) throw invalidField("evaluator", explainUnable(evaluator.name, kind, what));
}

export function refuseChangeOfKind(evaluator: StoredEvaluator, after: EvaluatorDefinition): void {
  const before = newestDefinitionOf(evaluator);
  if (!before || LASTING.every((capability) => can(before, capability) === can(after, capability))) return;
  const change = can(before, "sampleTraffic") ? `can't become ${after.kind}` : `is ${before.kind}, and stays so`;
  throw invalidField("kind", `"${evaluator.name}" ${change}. Give this evaluator another name`);
}
