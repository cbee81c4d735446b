import type { Batch, Evidence } from "@crivo/core/bundles/evidence";
import type { Tags } from "@crivo/core/sampling/tags";
import { intakesAwaitingBackfill } from "../backfills/undecided-intakes.ts";
import type { Transaction } from "../database/connect.ts";
import { queryOne, type Sql, sql } from "../database/sql.ts";
import { IS_TRAFFIC } from "../evaluations/traffic.ts";
import type { AgentVersion, EvaluatorVersion } from "../generated/client.ts";

type Question = {
  version: AgentVersion;
  evaluatorVersions: EvaluatorVersion[];
  maxExecutions: number;
  tagNames: string[];
};

type Rows = Pick<Evidence, "judgments" | "alerts"> & {
  complete_after: string | null;
  /** `turns` is in the order of the question's evaluator versions. */
  intakes: (Omit<Batch, "sampling" | "executions"> & {
    id: number;
    turns: { revision_id: string | null; waiting: boolean }[];
  })[];
  executions: (Omit<Batch["executions"][number], "tags"> & { intake_id: number; tags: Tags | null })[];
  being_applied: string[];
};

const isoOf = (time: Sql): Sql => sql`to_char(${time} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;

/** One statement, and so one snapshot. It takes whole intakes, newest first, and reads nothing past its limit. */
export async function queryTraffic(
  tx: Transaction,
  { version, evaluatorVersions, maxExecutions, tagNames }: Question,
): Promise<Rows> {
  const newest = (ofVersion: Sql): Sql => sql`(
    SELECT * FROM intakes WHERE agent_id = ${version.agent_id}::uuid AND ${ofVersion} AND executions > 0
    ORDER BY agent_version_id DESC, received_at DESC, id DESC LIMIT ${maxExecutions + 1}
  )`;
  const turns = evaluatorVersions.reduce((others, one) => sql`${others} || ${turnOf(one)}`, sql`'{}'::json[]`);

  const { rows } = await queryOne<{ rows: string }>(
    tx,
    sql`
      WITH newest AS MATERIALIZED (
        SELECT *, sum(executions) OVER (ORDER BY received_at DESC, id DESC) <= ${maxExecutions} AS is_held
        FROM (${newest(sql`agent_version_id = ${version.id}::uuid`)} UNION ALL ${newest(sql`agent_version_id IS NULL`)}) both_kinds
      ), population AS MATERIALIZED (
        SELECT id, external_id, intake_id, outcome, digest, row_number() OVER (ORDER BY received_at, id) AS position,
               ${tagNames.length > 0 ? sql`(SELECT json_object_agg(key, tags -> key) FROM unnest(${tagNames}::text[]) key)` : sql`NULL::json`} AS tags
        FROM executions WHERE intake_id = ANY(ARRAY(SELECT id FROM newest WHERE is_held))
      ), blocks AS MATERIALIZED (
        SELECT alert.id, evaluator.name AS evaluator, alert.measure, alert.breaches, alert.message, alert.resolution,
               CASE WHEN alert.agent_version_id IS NOT NULL THEN ${version.name}::text END AS version
        FROM alerts alert LEFT JOIN evaluators evaluator ON evaluator.id = alert.evaluator_id
        WHERE alert.agent_id = ${version.agent_id}::uuid AND alert.action = 'block'
          AND (alert.agent_version_id = ${version.id}::uuid OR alert.agent_version_id IS NULL)
      )
      SELECT json_build_object(
        'complete_after', (SELECT ${isoOf(sql`max(received_at)`)} FROM newest WHERE NOT is_held),
        'intakes', ARRAY(SELECT row_to_json(intake) FROM (
          SELECT i.id, ${isoOf(sql`i.received_at`)} AS received_at, i.agent_version_id IS NOT NULL AS attributed, i.environment,
                 ${turns} AS turns
          FROM newest i WHERE is_held ORDER BY i.received_at, i.id
        ) intake),
        'executions', ARRAY(SELECT row_to_json(execution) FROM (
          SELECT external_id AS id, intake_id, position, outcome, encode(digest, 'hex') AS digest, tags FROM population ORDER BY position
        ) execution),
        'judgments', ARRAY(SELECT row_to_json(judgment) FROM (
          SELECT e.id, evaluator.name AS evaluator, x.external_id AS execution_id, e.entry_path, e.rate, e.status, e.scores,
                 e.label_scores, e.dismissal IS NOT NULL AS dismissed,
                 ARRAY(
                   SELECT json_build_object('measure', measure, 'alert_id', alert_id) FROM breaches
                   WHERE evaluation_id = e.id AND action = 'block' AND EXISTS (SELECT FROM blocks) ORDER BY measure
                 ) AS breaches
          FROM population x, LATERAL (
            -- The fence keeps this a look-up for each execution, whatever the planner makes of the table's size.
            SELECT * FROM evaluations WHERE execution_id = x.id OFFSET 0
          ) e JOIN evaluators evaluator ON evaluator.id = e.evaluator_id
          WHERE e.evaluator_version_id = ANY(${evaluatorVersions.map(({ id }) => id)}::uuid[]) AND ${IS_TRAFFIC}
          ORDER BY x.position, e.evaluator_id
        ) judgment),
        'alerts', ARRAY(SELECT row_to_json(blocks) FROM blocks ORDER BY id),
        'being_applied', ARRAY(
          SELECT evaluator_id FROM policy_applications
          WHERE evaluator_id = ANY(${evaluatorVersions.map(({ evaluator_id }) => evaluator_id)}::uuid[]) AND finished_at IS NULL
        )
      )::text AS rows`,
  );
  return JSON.parse(rows);
}

/** For the intake `i`: the revision under which a backfill or a sweep decided it, and whether the gate waits for one to. */
function turnOf({ id, evaluator_id }: EvaluatorVersion): Sql {
  const inLine = sql`d.lot_id = i.lot_id AND d.evaluator_id = ${evaluator_id}::uuid AND i.received_at >= d.received_from`;
  return sql`json_build_object(
    'revision_id', coalesce(
      (SELECT b.sampling_revision_id FROM backfilled_intakes done JOIN backfills b ON b.id = done.backfill_id
       WHERE done.evaluator_version_id = ${id}::uuid AND done.intake_id = i.id),
      (SELECT d.sampling_revision_id FROM lot_decisions d WHERE ${inLine} AND d.evaluator_version_id = ${id}::uuid)
    ),
    'waiting', i.lot_id IS NULL
      OR coalesce((SELECT d.decided_at IS NULL FROM lot_decisions d WHERE ${inLine}), false)
      OR i.id IN (SELECT id FROM (${intakesAwaitingBackfill(id)}) unreached)
  )`;
}
