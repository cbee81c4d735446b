import { decideSampling } from "@crivo/core/sampling/decide-sampling";
import { includesAgent, type SamplingSettings } from "@crivo/core/sampling/settings";
import type { Transaction } from "../database/connect.ts";
import { allOf, rowsOf, type Sql, sql } from "../database/sql.ts";
import type { Assignment } from "../evaluations/queue-evaluations.ts";

// An execution counts once per evaluator version, whether a sweep or a backfill comes to it first.
// Both functions need `lockSweeps`, so that the two never count side by side.

/** Counts a lot's executions that were received from a moment on. */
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
  return countIntakes(tx, assignment, settings, intakes);
}

/** Counts the intakes of the agent's executions that meet `where` (on `executions x`), unless this version already has. */
export async function recordBackfillTraffic(
  tx: Transaction,
  assignment: Assignment,
  settings: SamplingSettings,
  where: Sql,
): Promise<void> {
  const { agent, version } = assignment;
  const fresh = await tx.$queryRaw<{ id: string }[]>`
    INSERT INTO backfilled_intakes (evaluator_version_id, intake_id)
    SELECT ${version.id}::uuid, i.id FROM intakes i
    WHERE i.id IN (SELECT x.intake_id FROM executions x WHERE x.agent_id = ${agent.id}::uuid AND ${where}) AND NOT EXISTS (
      SELECT FROM lot_decisions d
      WHERE d.lot_id = i.lot_id AND d.evaluator_version_id = ${version.id}::uuid AND i.received_at >= d.received_from
    )
    ON CONFLICT DO NOTHING RETURNING intake_id::text AS id`;
  await countIntakes(tx, assignment, settings, sql`${fresh.map(({ id }) => id)}::bigint[]`);
}

type Group = { hour: Date; agent_version_id: string | null; environment: string | null; outcome: string };

async function countIntakes(
  tx: Transaction,
  { agent, evaluator, version, samplingRevisionId }: Assignment,
  settings: SamplingSettings,
  intakeIds: Sql,
): Promise<void> {
  if (!includesAgent(settings, agent.name)) return;
  const tags = settings.only_metadata ?? {};
  const groups = await tx.$queryRaw<Group[]>`
    SELECT date_trunc('hour', received_at, 'UTC') AS hour, agent_version_id, environment, outcome, count(*)::int AS executions
    FROM executions
    WHERE ${allOf(sql`intake_id = ANY(${intakeIds})`, Object.keys(tags).length > 0 && sql`tags @> ${JSON.stringify(tags)}::jsonb`)}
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
