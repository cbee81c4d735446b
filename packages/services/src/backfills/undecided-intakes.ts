import type { Transaction } from "../database/connect.ts";
import { allOf, type Sql, sql } from "../database/sql.ts";
import type { Backfill } from "../generated/client.ts";

export type BackfillScope = Pick<
  Backfill,
  "org_id" | "evaluator_version_id" | "agent_id" | "agent_version_id" | "received_from" | "received_to"
>;

/** Bounds a step's memory, and how long it holds its locks. */
const STEP_EXECUTIONS = 10_000;

/** A condition on intakes, executions or evaluations, called `x`. An intake's executions are all in it or all out. */
export function inScope(scope: BackfillScope): Sql {
  return allOf(
    sql`x.org_id = ${scope.org_id}::uuid AND x.received_at < ${scope.received_to}::timestamptz`,
    scope.received_from && sql`x.received_at >= ${scope.received_from}::timestamptz`,
    scope.agent_id && sql`x.agent_id = ${scope.agent_id}::uuid`,
    scope.agent_version_id && sql`x.agent_version_id = ${scope.agent_version_id}::uuid`,
  );
}

/** For `intakes x`. A version decides an execution once, by a sweep or by a backfill, so strata never mix two rates. */
export function isUndecidedBy(versionId: string): Sql {
  return sql`
    NOT EXISTS (SELECT FROM backfilled_intakes WHERE evaluator_version_id = ${versionId}::uuid AND intake_id = x.id)
    AND NOT EXISTS (
      SELECT FROM lot_decisions d
      WHERE d.lot_id = x.lot_id AND d.evaluator_version_id = ${versionId}::uuid AND x.received_at >= d.received_from
    )`;
}

/** The intakes that unfinished backfills of this version have yet to reach. The gate waits for them. */
export function intakesAwaitingBackfill(versionId: string): Sql {
  return sql`
    SELECT DISTINCT x.* FROM backfills b
    JOIN intakes x ON x.org_id = b.org_id AND x.id > b.cursor AND x.received_at < b.received_to
      AND (b.received_from IS NULL OR x.received_at >= b.received_from)
      AND (b.agent_id IS NULL OR x.agent_id = b.agent_id)
      AND (b.agent_version_id IS NULL OR x.agent_version_id = b.agent_version_id)
    WHERE b.evaluator_version_id = ${versionId}::uuid AND b.sampled_at IS NULL AND ${isUndecidedBy(versionId)}`;
}

export type Intake = { id: bigint; agent_id: string; agent: string; executions: number };

/** One step's worth of the intakes after `cursor`, in order. */
export function loadNextIntakes(db: Transaction, scope: BackfillScope, cursor: bigint): Promise<Intake[]> {
  return db.$queryRaw<Intake[]>`
    SELECT next.id, agent_id, agent.name AS agent, executions FROM (
      SELECT x.id, x.agent_id, x.executions, sum(x.executions) OVER (ORDER BY x.id) - x.executions AS executions_before
      FROM intakes x WHERE x.id > ${cursor} AND ${inScope(scope)} AND ${isUndecidedBy(scope.evaluator_version_id)}
      ORDER BY x.id LIMIT ${STEP_EXECUTIONS}
    ) next JOIN agents agent ON agent.id = agent_id
    WHERE executions_before < ${STEP_EXECUTIONS} ORDER BY next.id`;
}

export function idsOf(intakes: Intake[]): Sql {
  return sql`${intakes.map(({ id }) => String(id))}::bigint[]`;
}

/** For `executions x`. */
export function inIntakes(intakes: Intake[]): Sql {
  return sql`x.intake_id = ANY(${idsOf(intakes)})`;
}
