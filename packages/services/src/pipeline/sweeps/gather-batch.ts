import { v7 as uuid } from "uuid";
import type { Sweep } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { hasRows, sql } from "#platform/database/sql";
import { openTurnsAt } from "#records/sampling/decisions";

/** Bounds a step's memory, and how long it holds its locks. */
const BATCH_EXECUTIONS = 20_000;

/** Moves one agent's next ingest batches from the outbox into a sweep batch, and queues it for every active evaluator. False if none are left. */
export function gatherBatch(tx: Transaction, sweep: Sweep, agentId: string): Promise<boolean> {
  const batchId = uuid();
  return hasRows(tx)`
    WITH next AS (
      SELECT id, sum(executions) OVER (ORDER BY id) - executions AS executions_before
      FROM ingest_batches
      WHERE sweep_batch_id IS NULL AND org_id = ${sweep.org_id}::uuid AND agent_id = ${agentId}::uuid
        AND received_at <= ${sweep.started_at}::timestamptz
      ORDER BY id LIMIT ${BATCH_EXECUTIONS}
    ), taken AS (
      UPDATE ingest_batches SET sweep_batch_id = ${batchId}::uuid
      WHERE id = ANY(ARRAY(SELECT id FROM next WHERE executions_before < ${BATCH_EXECUTIONS}))
      RETURNING agent_id, received_at
    ), sweep_batch AS (
      INSERT INTO sweep_batches (id, org_id, agent_id, sweep_id, last_received_at)
      SELECT ${batchId}::uuid, ${sweep.org_id}::uuid, agent_id, ${sweep.id}::uuid, max(received_at) FROM taken GROUP BY agent_id
      RETURNING id, org_id, unit
    ), turns AS (${openTurnsAt(sql`sweep_batch`)})
    SELECT id FROM sweep_batch`;
}
