import { z } from "zod";
import type { Sweep } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { queryRow, type Sql } from "#platform/database/sql";
import { currentStepOf, type StoredRollout } from "#records/releases/stored-rollout";
import { groupKey, isEligibleLiveRun } from "./random-sample.ts";

/** How many of the agent's latest runs tell how long its conversations last. */
const RECENT_RUNS = 10_000;

export type Moment = {
  now: Date;
  /** Whatever came before this has been sampled. */
  sweptUntil: Date;
  /** From first turn to last, of the longest recent one. It is 0 for an agent whose conversations arrive whole. */
  conversationMs: number;
};

/** Read it before any sample, so that the sample holds every run that came before `sweptUntil`. */
export async function readMoment(db: Transaction, rollout: StoredRollout, now: Date): Promise<Moment> {
  const sweep = await findLatestSweep(db, rollout);
  const { longest } = await queryRow(db, z.object({ longest: z.number() }))`
    SELECT coalesce(extract(epoch FROM max(span)) * 1000, 0)::float8 AS longest FROM (
      SELECT max(received_at) - min(received_at) AS span FROM (
        SELECT received_at, environment, ${groupKey("conversation")} AS conversation, ${groupKey("execution")} AS shadow_of
        FROM executions x WHERE agent_id = ${rollout.agent_id}::uuid AND unit = 'execution' ORDER BY id DESC LIMIT ${RECENT_RUNS}
      ) recent
      WHERE environment = ${rollout.environment.name} AND conversation IS NOT NULL AND shadow_of IS NULL GROUP BY conversation
    ) conversations`;
  return { now, sweptUntil: sweep?.started_at ?? new Date(0), conversationMs: longest };
}

/**
 * Counts a sample's eligible live runs, and those whose shadow has come before a sweep, sampled or not. It starts at
 * the first that has one, since agents learn of a rollout some time after it starts.
 */
export function countShadows(
  db: Transaction,
  rollout: StoredRollout,
  sample: Sql,
  { sweptUntil }: Moment,
): Promise<{ live: number; shadowed: number }> {
  return queryRow(db, z.object({ live: z.int(), shadowed: z.int() }))`
    WITH runs AS MATERIALIZED (
      SELECT min(received_at) AS received_at, bool_or(received_at IS NULL) AS has_shadow FROM (
        SELECT 'execution:' || external_id AS pair, received_at FROM (${sample}) live
        WHERE arm = 'stable' AND ${isEligibleLiveRun(rollout)}
        UNION ALL
        SELECT ${groupKey("execution")}, NULL FROM ingest_batches JOIN executions x ON x.ingest_batch_id = ingest_batches.id
        WHERE ingest_batches.agent_version_id = ${rollout.candidate_version_id}::uuid AND ingest_batches.environment = ${rollout.environment.name}
          AND ingest_batches.unit = 'execution' AND ingest_batches.received_at BETWEEN ${currentStepOf(rollout).started_at} AND ${sweptUntil}
      ) sides GROUP BY pair HAVING count(received_at) > 0
    )
    SELECT count(*)::int AS live, count(*) FILTER (WHERE has_shadow)::int AS shadowed FROM runs
    WHERE received_at >= coalesce((SELECT min(received_at) FROM runs WHERE has_shadow), '-infinity')`;
}

/** All of the agent's runs that came before its start have been sampled. */
export function findLatestSweep(db: Transaction, { org_id, agent_id }: StoredRollout): Promise<Sweep | null> {
  return db.sweep.findFirst({
    where: { org_id, sampled_at: { not: null }, OR: [{ agent_id: null }, { agent_id }] },
    orderBy: { id: "desc" },
  });
}
