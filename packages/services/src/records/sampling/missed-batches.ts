// An evaluator misses an ingest batch that is swept while it is not active, until a backfill by one of its versions takes it.
import { populationOf, type Unit } from "@crivo/core/evaluators/unit";
import { type Sql, sql } from "#platform/database/sql";
import { approvedVersionIds, type Lineage } from "#records/evaluators/approved-versions";

/** `turnFrom` is the `received_from` of the evaluator's turn in the sweep batch, which is null if it had none. */
const isBeforeTurn = (turnFrom: Sql): Sql => sql`x.received_at < coalesce(${turnFrom}, 'infinity')`;

const isNotBackfilledBy = (versionIds: Sql): Sql =>
  sql`NOT EXISTS (SELECT FROM backfilled_batches WHERE evaluator_version_id = ANY(${versionIds}) AND ingest_batch_id = x.id)`;

/** A condition on `ingest_batches x`. */
export function isMissedBy(evaluatorId: string): Sql {
  const evaluator = sql`${evaluatorId}::uuid`;
  const turnFrom = sql`(SELECT received_from FROM sampling_decisions WHERE sweep_batch_id = x.sweep_batch_id AND evaluator_id = ${evaluator})`;
  return sql`x.sweep_batch_id IS NOT NULL AND ${isBeforeTurn(turnFrom)} AND ${isNotBackfilledBy(approvedVersionIds(evaluator))}`;
}

type Scope = { orgId: string; agentId: string; evaluatorId: string; unit: Unit; lineage: Lineage; since: Date };

/**
 * A query for one agent's missed batches that meet `where`. It goes by the agent's sweep batches, most of which the
 * evaluator's turn covers whole, so it reads no other ingest batches.
 */
export function missedBatches({ orgId, agentId, evaluatorId, unit, lineage, since }: Scope, where: Sql): Sql {
  return sql`
    SELECT x.* FROM sweep_batches sweep_batch LEFT JOIN sampling_decisions turn ON turn.sweep_batch_id = sweep_batch.id AND turn.evaluator_id = ${evaluatorId}::uuid,
    LATERAL (
      SELECT id, executions FROM ingest_batches x
      WHERE sweep_batch_id = sweep_batch.id AND ${isBeforeTurn(sql`turn.received_from`)} AND ${where} OFFSET 0
    ) x
    WHERE sweep_batch.org_id = ${orgId}::uuid AND sweep_batch.agent_id = ${agentId}::uuid AND sweep_batch.last_received_at >= ${since}::timestamptz
      AND sweep_batch.unit = ${populationOf(unit)} AND ${isNotBackfilledBy(sql`${lineage.all}::uuid[]`)}`;
}
