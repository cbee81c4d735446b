import { v7 as uuid } from "uuid";
import type { Sweep } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { EVALUATOR_IS_ACTIVE } from "#records/evaluators/stored-evaluator";

/** Bounds a step's memory, and how long it holds its locks. */
const LOT_EXECUTIONS = 20_000;

/** Moves one agent's next intakes from the outbox into a lot, and lines up every active evaluator. False if none are left. */
export async function gatherLot(tx: Transaction, sweep: Sweep, agentId: string): Promise<boolean> {
  const lotId = uuid();
  const lots = await tx.$queryRaw<unknown[]>`
    WITH next AS (
      SELECT id, sum(executions) OVER (ORDER BY id) - executions AS executions_before
      FROM intakes
      WHERE lot_id IS NULL AND org_id = ${sweep.org_id}::uuid AND agent_id = ${agentId}::uuid
        AND received_at <= ${sweep.started_at}::timestamptz
      ORDER BY id LIMIT ${LOT_EXECUTIONS}
    ), taken AS (
      UPDATE intakes SET lot_id = ${lotId}::uuid
      WHERE id = ANY(ARRAY(SELECT id FROM next WHERE executions_before < ${LOT_EXECUTIONS}))
      RETURNING agent_id, received_at
    ), lot AS (
      INSERT INTO lots (id, org_id, agent_id, sweep_id, last_received_at)
      SELECT ${lotId}::uuid, ${sweep.org_id}::uuid, agent_id, ${sweep.id}::uuid, max(received_at) FROM taken GROUP BY agent_id
      RETURNING id
    ), turns AS (
      INSERT INTO lot_decisions (lot_id, evaluator_id, received_from)
      SELECT lot.id, evaluator.id, evaluator.sampling_from FROM lot, evaluators evaluator
      WHERE evaluator.org_id = ${sweep.org_id}::uuid AND ${EVALUATOR_IS_ACTIVE}
    )
    SELECT id FROM lot`;
  return lots.length > 0;
}
