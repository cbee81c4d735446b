import type { Transaction } from "#platform/database/connect";
import { lockSweeps } from "#platform/database/locks";
import { execute } from "#platform/database/sql";
import { withdrawTraffic } from "#records/sampling/record-traffic";

/**
 * Marks these executions as superseded, before their new revisions are stored. Each leaves its ingest batch, and so
 * every sweep, backfill and count. Its evaluations stay, marked, and so do the alerts that they opened.
 */
export async function supersedeExecutions(tx: Transaction, orgId: string, externalIds: string[]): Promise<void> {
  // Without this lock, a sweep could queue an evaluation of a revision just after its evaluations were marked.
  await lockSweeps(tx, orgId);
  const current = await tx.execution.findMany({
    where: { org_id: orgId, external_id: { in: externalIds }, superseded: false },
    select: { id: true },
  });
  const ids = current.map(({ id }) => id);
  await withdrawTraffic(tx, ids);
  await execute(tx)`
    WITH left_batches AS (
      UPDATE ingest_batches SET executions = ingest_batches.executions - leaving.executions
      FROM (SELECT ingest_batch_id, count(*) AS executions FROM executions WHERE id = ANY(${ids}::bigint[]) GROUP BY 1) leaving
      WHERE ingest_batches.id = leaving.ingest_batch_id
    ), marked AS (
      UPDATE executions SET superseded = true, ingest_batch_id = NULL WHERE id = ANY(${ids}::bigint[])
    )
    UPDATE evaluations SET superseded = true, retried_by_sweeps = false
    -- In the order in which judgments lock them.
    WHERE id = ANY(ARRAY(SELECT id FROM evaluations WHERE execution_id = ANY(${ids}::bigint[]) ORDER BY id FOR UPDATE))`;
}
