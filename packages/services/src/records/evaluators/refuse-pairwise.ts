import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { explainPairwise } from "@crivo/core/evaluators/refusals";
import { invalidField } from "#platform/errors";
import { definitionOf, type StoredEvaluator } from "./stored-evaluator.ts";

export const isPairwise = ({ versions }: StoredEvaluator): boolean =>
  versions.some((version) => definitionOf(version).kind === "pairwise");

export function refusePairwise(evaluator: StoredEvaluator, what: string): void {
  if (isPairwise(evaluator)) throw invalidField("evaluator", explainPairwise(evaluator.name, what));
}

/** Sampling and policies belong to an evaluator, not to a version, so approving one must never bring them a pair. */
export function refuseChangeOfKind(evaluator: StoredEvaluator, { kind }: EvaluatorDefinition): void {
  if (evaluator.versions.length === 0 || isPairwise(evaluator) === (kind === "pairwise")) return;
  const change = kind === "pairwise" ? "can't become pairwise" : "is pairwise, and stays so";
  throw invalidField("kind", `"${evaluator.name}" ${change}. Give this evaluator another name`);
}
