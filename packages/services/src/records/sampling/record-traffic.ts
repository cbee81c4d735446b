import { decideSampling } from "@crivo/core/sampling/decide-sampling";
import { includesAgent } from "@crivo/core/sampling/settings";
import type { Tags } from "@crivo/core/sampling/tags";
import { widestOf } from "@crivo/core/sampling/widen";
import { z } from "zod";
import type { Agent, EvaluatorVersion } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { allOf, execute, queryRows, rowsOf, type Sql, sql } from "#platform/database/sql";
import type { Sampling } from "./decisions.ts";
import { ALL_VERSIONS, loadDecisions } from "./decisions.ts";
import { hasTags } from "./sample-executions.ts";

const groupRow = z.object({
  hour: z.date(),
  agent_version_id: z.string().nullable(),
  environment: z.string().nullable(),
  outcome: z.string(),
  outcomes: z.array(z.string()),
  /** Whether they meet each sampling's filter on metadata. */
  matches: z.array(z.boolean()),
  executions: z.int(),
});

/** `batchIds` is a bigint array. With `executionIds`, only those of their executions. */
export type Counted = { agent: Agent; version: EvaluatorVersion; batchIds: Sql; executionIds?: bigint[] };

type Way = Pick<Sampling, "revisionId" | "settings">;

/**
 * Keeps the traffic that weights a series: it moves executions of one agent from the strata in which the samplings
 * `before` put them to those of `after`. Call it in the transaction that decides or withdraws them.
 */
export async function recordTraffic(
  tx: Transaction,
  { agent, version, batchIds, executionIds }: Counted,
  { before, after }: { before: Way[]; after: Way[] },
): Promise<void> {
  const ways = [...new Set([...before, ...after])].filter(({ settings }) => includesAgent(settings, agent.name));
  if (ways.length === 0) return;
  const filterOf = ({ settings }: Way): Tags => settings.only_metadata ?? {};
  const matches = ways.map(({ settings }) => hasTags(settings.only_metadata));
  const groups = await queryRows(tx, groupRow)`
    SELECT date_trunc('hour', received_at, 'UTC') AS hour, agent_version_id, environment, outcome, outcomes, matches,
           sum(counted.executions)::int AS executions
    FROM (
      SELECT ingest_batch_id AS id, outcome, outcomes, ARRAY[${sql.join(matches)}] AS matches, count(*) AS executions FROM executions
      WHERE ${allOf(sql`ingest_batch_id = ANY(${batchIds})`, executionIds && sql`id = ANY(${executionIds}::bigint[])`)}
      GROUP BY 1, 2, 3, 4
    ) counted, LATERAL (SELECT * FROM ingest_batches WHERE id = counted.id LIMIT 1) batch
    GROUP BY 1, 2, 3, 4, 5, 6`;

  const placeIn = (some: Way[], group: z.output<typeof groupRow>, sign: number): object[] => {
    const strata = some
      .filter((way) => group.matches[ways.indexOf(way)])
      .flatMap((way) => {
        // The id only decides who is drawn within a stratum, so any will do.
        const decision = decideSampling(way.settings, { ...group, id: "", agent: agent.name, tags: filterOf(way) });
        if (decision.kind === "filtered") return [];
        const kind = decision.kind === "always" ? "always" : "sampled";
        return [{ kind, rate: decision.rate, sampling_revision_id: way.revisionId } as const];
      });
    const stratum = widestOf(strata);
    return stratum ? [{ ...group, ...stratum, entry_path: stratum.kind, executions: sign * group.executions }] : [];
  };
  const rows = groups.flatMap((group) => [...placeIn(before, group, -1), ...placeIn(after, group, 1)]);
  if (rows.length === 0) return;
  await execute(tx)`
    WITH given AS (
      SELECT hour, sampling_revision_id, agent_version_id, environment, entry_path, rate, sum(executions) AS executions
      FROM ${rowsOf(rows, sql`r`, sql`hour timestamptz, sampling_revision_id uuid, agent_version_id uuid, environment text, entry_path text, rate float8, executions int`)}
      GROUP BY 1, 2, 3, 4, 5, 6
    ), placed AS MATERIALIZED (
      SELECT given.*, (
        SELECT id FROM traffic_counts t
        WHERE t.agent_id = ${agent.id}::uuid AND t.evaluator_id = ${version.evaluator_id}::uuid AND t.hour = given.hour
          AND t.evaluator_version_id = ${version.id}::uuid AND t.sampling_revision_id = given.sampling_revision_id
          AND (t.agent_version_id, t.environment, t.entry_path, t.rate)
              IS NOT DISTINCT FROM (given.agent_version_id, given.environment, given.entry_path, given.rate)
        LIMIT 1
      ) AS id FROM given
    ), added AS (
      UPDATE traffic_counts t SET executions = t.executions + placed.executions FROM placed WHERE t.id = placed.id
    )
    INSERT INTO traffic_counts (agent_id, evaluator_id, hour, evaluator_version_id, sampling_revision_id, agent_version_id,
                                environment, entry_path, rate, executions)
    SELECT ${agent.id}::uuid, ${version.evaluator_id}::uuid, hour, ${version.id}::uuid, sampling_revision_id, agent_version_id,
           environment, entry_path, rate, executions
    FROM placed WHERE id IS NULL`;
}

/** Takes executions back out of the traffic that sweeps and backfills have counted. */
export async function withdrawTraffic(tx: Transaction, executionIds: bigint[]): Promise<void> {
  const batches = sql`ARRAY(SELECT ingest_batch_id FROM executions WHERE id = ANY(${executionIds}::bigint[]))`;
  for (const { agentId, versionId, batchIds, samplings } of await loadDecisions(tx, batches, ALL_VERSIONS)) {
    const agent = await tx.agent.findUniqueOrThrow({ where: { id: agentId } });
    const version = await tx.evaluatorVersion.findUniqueOrThrow({ where: { id: versionId } });
    const counted = { agent, version, batchIds: sql`${batchIds}::bigint[]`, executionIds };
    await recordTraffic(tx, counted, { before: samplings, after: [] });
  }
}
