import type { Transaction } from "#platform/database/connect";
import { lockSweeps } from "#platform/database/locks";
import { execute, sql } from "#platform/database/sql";
import { reopenFeedback } from "#records/evaluations/reopen-feedback";
import { withdrawTraffic } from "#records/sampling/record-traffic";
import { conversationsHolding, openConversationsOf } from "#records/subjects/conversations";

/** Supersedes these runs and their steps, before their new revisions are stored, and opens their conversations again. */
export async function supersedeExecutions(tx: Transaction, orgId: string, externalIds: string[]): Promise<void> {
  // Without this lock, a sweep could queue an evaluation of a revision just after its evaluations were marked.
  await lockSweeps(tx, orgId);
  const current = await tx.execution.findMany({
    where: { org_id: orgId, external_id: { in: externalIds }, superseded: false, unit: { not: "conversation" } },
    select: { id: true },
  });
  const ids = current.map(({ id }) => id);
  // The new revision may belong to another conversation, or there may be none.
  const isHeld = sql`x.id = ANY(${ids}::bigint[]) AND x.id IN (
    SELECT unnest(source_ids) FROM executions WHERE id IN (${conversationsHolding(sql`${ids}::bigint[]`)}))`;
  await execute(tx)`${openConversationsOf(isHeld)}`;
  await supersedeRows(tx, ids);
}

/**
 * Each of these rows of `executions` leaves its ingest batch, and so every sweep, backfill and count. Its evaluations
 * stay, marked, and so do the alerts that they opened. The caller keeps the agent's sweeps out.
 */
export async function supersedeRows(tx: Transaction, ids: bigint[]): Promise<void> {
  if (ids.length === 0) return;
  await withdrawTraffic(tx, ids);
  await reopenFeedback(tx, sql`${ids}::bigint[]`);
  await execute(tx)`
    WITH left_batches AS (
      UPDATE ingest_batches SET executions = ingest_batches.executions - leaving.executions
      FROM (SELECT ingest_batch_id, count(*) AS executions FROM executions WHERE id = ANY(${ids}::bigint[]) GROUP BY 1) leaving
      WHERE ingest_batches.id = leaving.ingest_batch_id
    ), forgotten AS (
      DELETE FROM step_searches WHERE execution_id = ANY(${ids}::bigint[])
    ), marked AS (
      UPDATE executions SET superseded = true, ingest_batch_id = NULL WHERE id = ANY(${ids}::bigint[])
    )
    UPDATE evaluations SET superseded = true, retried_by_sweeps = false
    -- In the order in which judgments lock them.
    WHERE id = ANY(ARRAY(SELECT id FROM evaluations WHERE execution_id = ANY(${ids}::bigint[]) ORDER BY id FOR UPDATE))`;
}
