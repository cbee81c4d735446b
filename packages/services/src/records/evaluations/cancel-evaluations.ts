import { phrase, word } from "@crivo/core/wording/phrase";
import type { Transaction } from "#platform/database/connect";
import { execute, type Sql, sql } from "#platform/database/sql";

export const CANCELLED = "cancelled";

/** A condition on `evaluations e`. */
export const IS_CANCELLED = sql`(e.error_code IS NOT DISTINCT FROM ${CANCELLED})`;

/** For `evaluations e`: the row of `executions` that sampling chose, which for a step is its run. */
export const SAMPLED_ROW = sql`(
  SELECT CASE unit WHEN 'step' THEN source_ids[1] ELSE id END FROM executions WHERE id = e.execution_id
)`;

/**
 * Ends the queued evaluations that meet `where` (on `evaluations e`) as errors, and gives how many. They are marked
 * `retried_by_sweeps`, so that a gate and its bundle count them as owed whatever the environment tolerates or an earlier
 * version scored. But only a sweep for that gate asks for them again. Awaiting feedback costs nothing, and goes on.
 */
export function cancelEvaluations(tx: Transaction, where: Sql, now: Date): Promise<number> {
  return execute(tx)`
    WITH locked AS MATERIALIZED (
      SELECT id FROM evaluations e WHERE e.status = 'queued' AND e.feedback_due_at IS NULL AND ${where} ORDER BY id FOR UPDATE
    )
    UPDATE evaluations e SET
      status = 'error', has_unknowns = true, error_code = ${CANCELLED}, error_message = ${word(phrase("evaluation.cancelled"))},
      retried_by_sweeps = NOT superseded, not_before = NULL, finished_at = ${now}::timestamptz
    FROM locked WHERE e.id = locked.id`;
}
