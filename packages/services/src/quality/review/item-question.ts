import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { measuresOf } from "@crivo/core/evaluators/kinds";
import type { Measure, Score } from "@crivo/core/evaluators/measure";
import { z } from "zod";
import type { ReviewItem } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { queryRows } from "#platform/database/sql";
import { definitionOf } from "#records/evaluators/stored-evaluator";
import { goldLabelRow } from "#records/labels/gold-labels";

const voteRow = goldLabelRow.pick({ measure: true, value: true, rationale: true }).extend({ user_id: z.string() });
type Vote = z.output<typeof voteRow>;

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
  const votes = await queryRows(tx, voteRow)`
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
