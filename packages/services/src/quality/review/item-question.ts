import { type EvaluatorDefinition, measuresOf } from "@crivo/core/evaluators/definition";
import type { Measure, Score } from "@crivo/core/evaluators/measure";
import type { ReviewItem } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { uncheckedRows } from "#platform/database/sql";
import { definitionOf } from "#records/evaluators/stored-evaluator";

export type Vote = { user_id: string; measure: string; value: Score; rationale: string | null };

/** What an item asks. It is that of the evaluator version that brought it, so that all its reviewers answer the same. */
export type Question = {
  definition: EvaluatorDefinition;
  /** Those that are still open: for an adjudicator, the ones on which the reviewers differ. */
  measures: Measure[];
  baselineExecutionId: bigint | null;
  votes: Vote[];
};

export async function loadQuestion(tx: Transaction, item: ReviewItem): Promise<Question> {
  const evaluation = await tx.evaluation.findUniqueOrThrow({ where: { id: item.evaluation_id } });
  const version = await tx.evaluatorVersion.findUniqueOrThrow({ where: { id: evaluation.evaluator_version_id } });
  const definition = definitionOf(version);
  const votes = await uncheckedRows<Vote[]>(tx)`
    SELECT created_by ->> 'id' AS user_id, measure, value, rationale FROM labels
    WHERE item_id = ${item.id}::uuid AND kind = 'review' ORDER BY seq`;
  const measures = measuresOf(definition).filter(
    ({ name }) => item.status === "open" || new Set(valuesOf(votes, name)).size > 1,
  );
  return { definition, measures, baselineExecutionId: evaluation.baseline_execution_id, votes };
}

export function valuesOf(votes: Vote[], measure: string): Score[] {
  return votes.filter((vote) => vote.measure === measure).map(({ value }) => value);
}
