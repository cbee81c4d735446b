import { z } from "zod";
import type { Backfill } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { allOf, queryRows, type Sql, sql } from "#platform/database/sql";
import { isPopulationOf } from "#records/subjects/population";
import { awaitsSweep, decisionsBy } from "./decisions.ts";
import { isMissedBy } from "./missed-batches.ts";

export type BackfillScope = Pick<
  Backfill,
  | "kind"
  | "org_id"
  | "evaluator_id"
  | "evaluator_version_id"
  | "sampling_revision_id"
  | "agent_id"
  | "agent_version_id"
  | "environments"
  | "received_from"
  | "received_to"
>;

/** Bounds a step's memory, and how long it holds its locks. */
const STEP_EXECUTIONS = 10_000;

/** A condition on ingest batches or executions, called `x`. An ingest batch's executions are all in it or all out. */
export function inScope(scope: BackfillScope): Sql {
  return allOf(inRange(scope), isPopulationOf(sql`${scope.evaluator_id}::uuid`));
}

/** The same whatever the unit, and so for evaluations too. */
export function inRange(scope: BackfillScope): Sql {
  // A run without a version could belong to any, so every version's gate needs it judged.
  const unattributed = scope.kind === "missed" || scope.kind === "rules" ? sql`OR x.agent_version_id IS NULL` : sql``;
  return allOf(
    sql`x.org_id = ${scope.org_id}::uuid AND x.received_at < ${scope.received_to}::timestamptz`,
    scope.received_from && sql`x.received_at >= ${scope.received_from}::timestamptz`,
    scope.agent_id && sql`x.agent_id = ${scope.agent_id}::uuid`,
    scope.agent_version_id && sql`(x.agent_version_id = ${scope.agent_version_id}::uuid ${unattributed})`,
    scope.environments.length > 0 && sql`x.environment = ANY(${scope.environments}::text[])`,
  );
}

function isUndecidedUnder(versionId: Sql, revisionId: Sql): Sql {
  return sql`NOT EXISTS (
    SELECT FROM ${decisionsBy(sql`ARRAY[${versionId}]`)} WHERE sampling_revision_id = ${revisionId} AND rate IS NULL
  )`;
}

/** For `ingest_batches x`. A version decides an execution once under each revision, so a raised rate reaches back. */
export function isUndecidedBy({ kind, evaluator_id, evaluator_version_id, sampling_revision_id }: BackfillScope): Sql {
  if (kind === "missed") return isMissedBy(evaluator_id);
  if (kind === "more") return sql`NOT ${awaitsSweep(sql`${evaluator_id}::uuid`)}`;
  return isUndecidedUnder(sql`${evaluator_version_id}::uuid`, sql`${sampling_revision_id}::uuid`);
}

/**
 * The ingest batches that this version's unfinished backfills have yet to reach. The gate waits for them, except in
 * backfills of the kinds `missed` and `more`: those were started because it lacks evidence, so it stays shut anyway.
 */
export function batchesAwaitingBackfill(versionId: string): Sql {
  return sql`
    SELECT DISTINCT x.* FROM backfills b
    JOIN ingest_batches x ON x.org_id = b.org_id AND x.id > b.cursor AND x.received_at < b.received_to AND ${isPopulationOf(sql`b.evaluator_id`)}
      AND (b.received_from IS NULL OR x.received_at >= b.received_from)
      AND (b.agent_id IS NULL OR x.agent_id = b.agent_id)
      AND (b.agent_version_id IS NULL OR x.agent_version_id = b.agent_version_id OR (b.kind = 'rules' AND x.agent_version_id IS NULL))
      AND (coalesce(cardinality(b.environments), 0) = 0 OR x.environment = ANY(b.environments))
    WHERE b.evaluator_version_id = ${versionId}::uuid AND b.sampled_at IS NULL AND b.kind IN ('requested', 'rules')
      AND ${isUndecidedUnder(sql`b.evaluator_version_id`, sql`b.sampling_revision_id`)}`;
}

/**
 * For `executions x`. Retention goes by age alone, so leaving out what has expired biases no sample. An erasure is
 * someone's choice, so its runs are taken like any other, and count as unjudged.
 */
export const IS_UNEXPIRED = sql`x.erasure_cause IS DISTINCT FROM 'retention'`;

const batchRow = z.object({ id: z.bigint(), agent_id: z.string(), agent: z.string(), executions: z.int() });
export type IngestBatch = z.output<typeof batchRow>;

/** One step's worth of the ingest batches after `cursor`, in order. */
export function loadNextBatches(db: Transaction, scope: BackfillScope, cursor: bigint): Promise<IngestBatch[]> {
  return queryRows(db, batchRow)`
    SELECT next.id, agent_id, agent.name AS agent, executions FROM (
      SELECT x.id, x.agent_id, x.executions, sum(x.executions) OVER (ORDER BY x.id) - x.executions AS executions_before
      FROM ingest_batches x WHERE x.id > ${cursor} AND ${inScope(scope)} AND ${isUndecidedBy(scope)}
      ORDER BY x.id LIMIT ${STEP_EXECUTIONS}
    ) next JOIN agents agent ON agent.id = agent_id
    WHERE executions_before < ${STEP_EXECUTIONS} ORDER BY next.id`;
}

export function idsOf(batches: IngestBatch[]): Sql {
  return sql`${batches.map(({ id }) => String(id))}::bigint[]`;
}

/** For `executions x`. */
export function inBatches(batches: IngestBatch[]): Sql {
  return sql`x.ingest_batch_id = ANY(${idsOf(batches)})`;
}
