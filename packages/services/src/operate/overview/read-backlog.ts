import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRow, type Sql } from "#platform/database/sql";
import { isForScorer } from "#records/scorers/scorer-queue";

export const backlogView = z.object({
  executions: z.int().describe("Those that wait for a sweep."),
  evaluations: z.int().describe("Those that wait for a judge."),
  awaiting_scorers: z.int().describe("Those that wait for your own code. The other figures leave them out."),
  oldest_at: z.iso.datetime().nullable().describe("When the longest wait began."),
  age_seconds: z.int().nullable(),
});
type Backlog = z.output<typeof backlogView>;

/** `scope` is a condition on `org_id` and `agent_id`. It reads only waiting rows, each kind by its partial index. */
export async function readBacklog(db: Transaction, scope: Sql, now: Date): Promise<Backlog> {
  const row = backlogView
    .pick({ executions: true, evaluations: true, awaiting_scorers: true })
    .extend({ oldest: z.date().nullable() });
  const { oldest, ...counts } = await queryRow(db, row)`
    WITH undecided AS (
      SELECT sweep_batch_id AS sweep_batch, min(received_from) AS since FROM sampling_decisions WHERE decided_at IS NULL GROUP BY sweep_batch_id
    ), unswept AS (
      SELECT executions, received_at FROM ingest_batches WHERE sweep_batch_id IS NULL AND ${scope}
      UNION ALL
      SELECT executions, received_at FROM undecided JOIN ingest_batches ON sweep_batch_id = sweep_batch AND received_at >= since
      WHERE sweep_batch_id = ANY(ARRAY(SELECT sweep_batch FROM undecided)) AND ${scope}
    )
    SELECT executions, evaluations, awaiting_scorers, least(received, queued) AS oldest
    FROM (SELECT coalesce(sum(executions), 0)::int AS executions, min(received_at) AS received FROM unswept) a,
         (SELECT count(*) FILTER (WHERE NOT for_scorer)::int AS evaluations, count(*) FILTER (WHERE for_scorer)::int AS awaiting_scorers,
                 min(created_at) FILTER (WHERE NOT for_scorer) AS queued
          FROM (SELECT created_at, ${isForScorer()} AS for_scorer FROM evaluations e WHERE status = 'queued' AND feedback_due_at IS NULL AND ${scope} OFFSET 0) waiting) b`;
  return {
    ...counts,
    oldest_at: oldest?.toISOString() ?? null,
    age_seconds: oldest && Math.max(0, Math.floor((now.getTime() - oldest.getTime()) / 1000)),
  };
}
