import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { execute, queryColumn, type Sql, sql } from "#platform/database/sql";
import type { Copy, Mark } from "#records/privacy/copy";
import { eraseEvaluations } from "./erase-evaluations.ts";

/** Feedback goes with the run that it names or is attached to, and with any turn of the conversation that it names. */
export const FEEDBACK: Copy = {
  columns: { feedback: ["conversation_id", "rationale"] },
  erase({ tx, orgId, executionIds, mark }) {
    const runs = sql`FROM executions WHERE org_id = ${orgId}::uuid AND external_id = ANY(${executionIds}::text[])`;
    const isAbout = sql`(f.execution_id = ANY(${executionIds}::text[])
      OR f.conversation_key = ANY(ARRAY(SELECT conversation_key ${runs}))
      OR f.id = ANY(ARRAY(SELECT feedback_id FROM feedback_links WHERE execution_id = ANY(ARRAY(SELECT id ${runs})))))`;
    return eraseFeedback(tx, orgId, isAbout, mark);
  },
};

/** Takes the words out of what meets `where` (on `feedback f`), and gives how many had any. The caller has `allowErasing`. */
export async function eraseFeedback(tx: Transaction, orgId: string, where: Sql, mark: Mark): Promise<number> {
  const isErased = sql`f.org_id = ${orgId}::uuid AND f.erased_at IS NULL AND ${where}`;
  // What was said of a conversation stands on one of its turns, which need not be the one that is erased.
  const quoting = await queryColumn(tx, z.string())`
    SELECT DISTINCT e.id FROM feedback f JOIN feedback_links link ON link.feedback_id = f.id, LATERAL (
      SELECT id FROM evaluations WHERE execution_id = link.execution_id AND evaluator_id = f.evaluator_id OFFSET 0
    ) e WHERE ${isErased} AND f.rationale = (SELECT rationale::jsonb #>> '{}' FROM evaluation_texts WHERE evaluation_id = e.id)`;
  await eraseEvaluations(tx, quoting, mark);
  return execute(tx)`
    UPDATE feedback f SET rationale = NULL, conversation_id = conversation_key, erased_at = ${mark.at}::timestamptz
    WHERE ${isErased}`;
}
