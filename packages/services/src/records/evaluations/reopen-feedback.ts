import type { Transaction } from "#platform/database/connect";
import { allOf, execute, type Sql, sql } from "#platform/database/sql";

/**
 * Has the feedback on these rows of `executions` (a bigint array) attached again: to their next revision, or to an
 * evaluation that was queued since. Until then it holds the gate.
 */
export async function reopenFeedback(tx: Transaction, executionIds: Sql, evaluatorId?: string): Promise<void> {
  await execute(tx)`
    UPDATE feedback SET state = 'waiting' WHERE id = ANY(ARRAY(
      SELECT id FROM feedback WHERE id = ANY(ARRAY(SELECT feedback_id FROM feedback_links WHERE execution_id = ANY(${executionIds})))
        AND state = 'attached' AND ${allOf(evaluatorId && sql`evaluator_id = ${evaluatorId}::uuid`)} ORDER BY id FOR UPDATE
    ))`;
}
