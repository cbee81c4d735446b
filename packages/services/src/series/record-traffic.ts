import { decideSampling } from "@crivo/core/sampling/decide-sampling";
import { includesAgent, type SamplingSettings } from "@crivo/core/sampling/settings";
import type { Transaction } from "../database/connect.ts";
import { allOf, rowsOf, type Sql, sql } from "../database/sql.ts";
import type { Assignment } from "../evaluations/queue-evaluations.ts";

/** Counts a lot's executions that were received from a moment on, except those that a backfill decided first. */
export function recordLotTraffic(
  tx: Transaction,
  assignment: Assignment,
  settings: SamplingSettings,
  lot: { id: string; receivedFrom: Date },
): Promise<void> {
  const intakes = sql`ARRAY(
    SELECT id FROM intakes i
    WHERE lot_id = ${lot.id}::uuid AND received_at >= ${lot.receivedFrom}::timestamptz AND NOT EXISTS (
      SELECT FROM backfilled_intakes WHERE evaluator_version_id = ${assignment.version.id}::uuid AND intake_id = i.id
    )
  )`;
  return recordTraffic(tx, assignment, settings, intakes);
}

type Group = { hour: Date; agent_version_id: string | null; environment: string | null; outcome: string };

/**
 * Adds some of one agent's intakes (`intakeIds` is a bigint array) to the traffic that weights a series.
 * Call it once for each intake and evaluator version, in the transaction that decides them.
 * With `withdrawnIds`, those executions of the intakes are taken out again instead.
 */
export async function recordTraffic(
  tx: Transaction,
  { agent, evaluator, version, samplingRevisionId }: Assignment,
  settings: SamplingSettings,
  intakeIds: Sql,
  withdrawnIds?: bigint[],
): Promise<void> {
  if (!includesAgent(settings, agent.name)) return;
  const tags = settings.only_metadata ?? {};
  const groups = await tx.$queryRaw<Group[]>`
    SELECT date_trunc('hour', received_at, 'UTC') AS hour, agent_version_id, environment, outcome,
           ${withdrawnIds ? -1 : 1}::int * sum(counted.executions)::int AS executions
    FROM (
      SELECT intake_id AS id, outcome, count(*) AS executions FROM executions
      WHERE ${allOf(sql`intake_id = ANY(${intakeIds})`, withdrawnIds && sql`id = ANY(${withdrawnIds}::bigint[])`, Object.keys(tags).length > 0 && sql`tags @> ${JSON.stringify(tags)}::jsonb`)}
      GROUP BY 1, 2
    ) counted, LATERAL (SELECT * FROM intakes WHERE id = counted.id LIMIT 1) intake
    GROUP BY 1, 2, 3, 4`;

  const rows = groups.flatMap((group) => {
    // The id only decides who is drawn within a stratum, so any will do.
    const decision = decideSampling(settings, { ...group, id: "", agent: agent.name, tags });
    if (decision.kind === "filtered") return [];
    return [{ ...group, entry_path: decision.kind === "always" ? "always" : "sampled", rate: decision.rate }];
  });
  if (rows.length === 0) return;
  await tx.$executeRaw`
    WITH given AS (
      SELECT hour, agent_version_id, environment, entry_path, rate, sum(executions) AS executions
      FROM ${rowsOf(rows, sql`r`, sql`hour timestamptz, agent_version_id uuid, environment text, entry_path text, rate float8, executions int`)}
      GROUP BY 1, 2, 3, 4, 5
    ), placed AS MATERIALIZED (
      SELECT given.*, (
        SELECT id FROM traffic_counts t
        WHERE t.agent_id = ${agent.id}::uuid AND t.evaluator_id = ${evaluator.id}::uuid AND t.hour = given.hour
          AND t.evaluator_version_id = ${version.id}::uuid AND t.sampling_revision_id = ${samplingRevisionId}::uuid
          AND (t.agent_version_id, t.environment, t.entry_path) IS NOT DISTINCT FROM (given.agent_version_id, given.environment, given.entry_path)
        LIMIT 1
      ) AS id FROM given
    ), added AS (
      UPDATE traffic_counts t SET executions = t.executions + placed.executions FROM placed WHERE t.id = placed.id
    )
    INSERT INTO traffic_counts (agent_id, evaluator_id, hour, evaluator_version_id, sampling_revision_id, agent_version_id,
                                environment, entry_path, rate, executions)
    SELECT ${agent.id}::uuid, ${evaluator.id}::uuid, hour, ${version.id}::uuid, ${samplingRevisionId}::uuid, agent_version_id,
           environment, entry_path, rate, executions
    FROM placed WHERE id IS NULL`;
}
