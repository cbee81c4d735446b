import type { SamplingSettings } from "@crivo/core/sampling/settings";
import { atRate } from "@crivo/core/sampling/widen";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows, type Sql, sql } from "#platform/database/sql";
import { EVALUATOR_IS_ACTIVE, samplingOf } from "#records/evaluators/stored-evaluator";
import { POPULATION } from "#records/subjects/population";

/**
 * A table of the times that these evaluator versions (a uuid array) sampled the ingest batch `x`, by a sweep or a backfill.
 * Order it by `DECISION_ORDER`.
 */
export function decisionsBy(versionIds: Sql): Sql {
  return sql`(
    SELECT d.evaluator_version_id, d.sampling_revision_id, NULL::float8 AS rate, false AS additional, NULL::uuid AS backfill_id
    FROM sampling_decisions d
    WHERE d.sweep_batch_id = x.sweep_batch_id AND d.evaluator_version_id = ANY(${versionIds}) AND x.received_at >= d.received_from
      AND NOT EXISTS (
        SELECT FROM backfilled_batches WHERE evaluator_version_id = d.evaluator_version_id AND ingest_batch_id = x.id AND NOT additional
      )
    UNION ALL
    SELECT done.evaluator_version_id, backfill.sampling_revision_id, backfill.rate, done.additional, backfill.id
    FROM backfilled_batches done JOIN backfills backfill ON backfill.id = done.backfill_id
    WHERE done.evaluator_version_id = ANY(${versionIds}) AND done.ingest_batch_id = x.id
  ) decision`;
}

export const DECISION_ORDER = sql`decision.additional, decision.backfill_id`;

/** For `sampling_decisions d` of the sweep batch of `ingest_batches x`: the evaluator has yet to decide it. */
function isOpenTurn(evaluatorId: Sql): Sql {
  return sql`d.evaluator_id = ${evaluatorId} AND d.decided_at IS NULL AND x.received_at >= d.received_from`;
}

/** A statement that gives each active evaluator a turn at those of these sweep batches that hold what it samples. */
export function openTurnsAt(sweepBatches: Sql): Sql {
  return sql`
    INSERT INTO sampling_decisions (sweep_batch_id, evaluator_id, received_from)
    SELECT x.id, evaluator.id, evaluator.sampling_from FROM ${sweepBatches} x
    JOIN evaluators evaluator ON evaluator.org_id = x.org_id AND ${POPULATION} = x.unit WHERE ${EVALUATOR_IS_ACTIVE}`;
}

/** A condition on `ingest_batches x`: the next sweep will bring it to this evaluator, or find it too old for it. */
export function awaitsSweep(evaluatorId: Sql): Sql {
  return sql`(x.sweep_batch_id IS NULL OR EXISTS (
    SELECT FROM sampling_decisions d WHERE d.sweep_batch_id = x.sweep_batch_id AND ${isOpenTurn(evaluatorId)}
  ))`;
}

/** A query for those that also meet `where`. Each half has a partial index, so it reads no batch that is decided. */
export function batchesAwaitingSweep(evaluatorId: Sql, where: Sql): Sql {
  return sql`
    SELECT id, executions FROM ingest_batches WHERE sweep_batch_id IS NULL AND ${where}
    UNION
    SELECT id, executions FROM sampling_decisions d JOIN ingest_batches x USING (sweep_batch_id) WHERE ${isOpenTurn(evaluatorId)} AND ${where}`;
}

/** How a version sampled: the revision, and the settings that it went by. */
export type Sampling = { revisionId: string; revision: number; settings: SamplingSettings };

/** Ingest batches of one agent that one version has sampled in the same ways, the earliest way first. */
export type DecidedBatches = { versionId: string; agentId: string; batchIds: string[]; samplings: Sampling[] };

const decidedRow = z.object({
  version_id: z.string(),
  agent_id: z.string(),
  batch_ids: z.array(z.string()),
  ways: z.array(z.object({ id: z.string(), rate: z.number().nullable() })),
});

/** `batchIds` is a bigint array, and `versionIds` a uuid array that may depend on the ingest batch `x`. */
export async function loadDecisions(db: Transaction, batchIds: Sql, versionIds: Sql): Promise<DecidedBatches[]> {
  const rows = await queryRows(db, decidedRow)`
    SELECT version_id, agent_id, ways, array_agg(id::text) AS batch_ids FROM (
      SELECT x.id, x.agent_id, decision.evaluator_version_id AS version_id,
             jsonb_agg(jsonb_build_object('id', sampling_revision_id, 'rate', rate) ORDER BY ${DECISION_ORDER}) AS ways
      FROM ingest_batches x, LATERAL ${decisionsBy(versionIds)} WHERE x.id = ANY(${batchIds}) GROUP BY 1, 2, 3
    ) decided GROUP BY 1, 2, 3`;
  const revisions = await db.samplingRevision.findMany({
    where: { id: { in: [...new Set(rows.flatMap(({ ways }) => ways.map(({ id }) => id)))] } },
  });
  return rows.map(({ version_id, agent_id, batch_ids, ways }) => ({
    versionId: version_id,
    agentId: agent_id,
    batchIds: batch_ids,
    samplings: ways.flatMap(({ id, rate }) => {
      const revision = revisions.find((one) => one.id === id);
      const settings = samplingOf(revision ?? null);
      return revision && settings
        ? { revisionId: id, revision: revision.number, settings: atRate(settings, rate) }
        : [];
    }),
  }));
}

/** Every version of the organization's evaluators, for `loadDecisions`. */
export const ALL_VERSIONS = sql`ARRAY(
  SELECT version.id FROM evaluator_versions version JOIN evaluators evaluator ON evaluator.id = version.evaluator_id
  WHERE evaluator.org_id = x.org_id
)`;
