import type { Batch, Evidence } from "@crivo/core/bundles/evidence";
import type { Tags } from "@crivo/core/sampling/tags";
import type { AgentVersion } from "#generated/client";
import { CONTENT_GONE } from "#pipeline/judging/judge-once";
import type { Transaction } from "#platform/database/connect";
import { type Sql, sql, uncheckedRow } from "#platform/database/sql";
import { BREACH_STANDS } from "#records/alerts/standing-breaches";
import { awaitsSweep, DECISION_ORDER, decisionsBy } from "#records/sampling/decisions";
import { batchesAwaitingBackfill } from "#records/sampling/undecided-batches";

type Question = {
  version: AgentVersion;
  /** Each with its current version, and all that have been current. */
  evaluators: { id: string; currentId: string; versionIds: string[] }[];
  maxExecutions: number;
  tagNames: string[];
  signals: string[];
};

type Rows = Pick<Evidence, "judgments" | "alerts"> & {
  complete_after: string | null;
  /** `turns` is in the order of the question's evaluators. */
  batches: (Omit<Batch, "sampling" | "executions"> & {
    id: number;
    turns: Omit<Batch["sampling"][number], "evaluator">[];
  })[];
  executions: (Pick<Batch["executions"][number], "id" | "position" | "outcome" | "digest"> & {
    ingest_batch_id: number;
    tags: Tags | null;
    signals: string[] | null;
    erased: boolean;
    expired: boolean;
  })[];
  being_applied: string[];
};

const isoOf = (time: Sql): Sql => sql`to_char(${time} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;

/** One statement, and so one snapshot. It takes whole ingest batches, newest first, and reads nothing past its limit. */
export async function queryTraffic(
  tx: Transaction,
  { version, evaluators, maxExecutions, tagNames, signals }: Question,
): Promise<Rows> {
  const newest = (ofVersion: Sql): Sql => sql`(
    SELECT * FROM ingest_batches WHERE agent_id = ${version.agent_id}::uuid AND ${ofVersion} AND executions > 0
    ORDER BY agent_version_id DESC, received_at DESC, id DESC LIMIT ${maxExecutions + 1}
  )`;
  const turns = evaluators.reduce((others, one) => sql`${others} || ${turnOf(one)}`, sql`'{}'::json[]`);

  const { rows } = await uncheckedRow<{ rows: string }>(
    tx,
    sql`
      WITH newest AS MATERIALIZED (
        SELECT *, sum(executions) OVER (ORDER BY received_at DESC, id DESC) <= ${maxExecutions} AS is_held
        FROM (${newest(sql`agent_version_id = ${version.id}::uuid`)} UNION ALL ${newest(sql`agent_version_id IS NULL`)}) both_kinds
      ), population AS MATERIALIZED (
        SELECT id, external_id, ingest_batch_id, outcome, digest, row_number() OVER (ORDER BY received_at, id) AS position,
               erased_at IS NOT NULL AS erased, erasure_cause IS NOT DISTINCT FROM 'retention' AS expired,
               CASE WHEN signals && ${signals}::text[] THEN signals END AS signals,
               ${tagNames.length > 0 ? sql`(SELECT json_object_agg(key, tags -> key) FROM unnest(${tagNames}::text[]) key)` : sql`NULL::json`} AS tags
        FROM executions WHERE ingest_batch_id = ANY(ARRAY(SELECT id FROM newest WHERE is_held))
      ), blocks AS MATERIALIZED (
        SELECT alert.id, evaluator.name AS evaluator, alert.measure, alert.breaches, alert.message,
               -- A signed bundle can't be erased, so of the reason it holds what the audit log does.
               alert.resolution || jsonb_build_object('reason', NULL, 'reason_digest',
                 encode(sha256(convert_to(nullif(alert.resolution -> 'reason', 'null')::text, 'UTF8')), 'hex')) AS resolution,
               CASE WHEN alert.agent_version_id IS NOT NULL THEN ${version.name}::text END AS version
        FROM alerts alert LEFT JOIN evaluators evaluator ON evaluator.id = alert.evaluator_id
        WHERE alert.agent_id = ${version.agent_id}::uuid AND alert.action = 'block'
          AND (alert.agent_version_id = ${version.id}::uuid OR alert.agent_version_id IS NULL)
      )
      SELECT json_build_object(
        'complete_after', (SELECT ${isoOf(sql`max(received_at)`)} FROM newest WHERE NOT is_held),
        'batches', ARRAY(SELECT row_to_json(batch) FROM (
          SELECT x.id, ${isoOf(sql`x.received_at`)} AS received_at, x.agent_version_id IS NOT NULL AS attributed, x.environment,
                 ${turns} AS turns
          FROM newest x WHERE is_held ORDER BY x.received_at, x.id
        ) batch),
        'executions', ARRAY(SELECT row_to_json(execution) FROM (
          SELECT external_id AS id, ingest_batch_id, position, outcome, encode(digest, 'hex') AS digest, tags, signals, erased, expired
          FROM population ORDER BY position
        ) execution),
        'judgments', ARRAY(SELECT row_to_json(judgment) FROM (
          SELECT e.id, evaluator.name AS evaluator, judge.number AS evaluator_version, x.external_id AS execution_id, e.entry_path,
                 e.rate, e.status, e.retried_by_sweeps, e.scores, e.label_scores, e.dismissal IS NOT NULL AS dismissed,
                 e.error_code IS NOT DISTINCT FROM ${CONTENT_GONE.code} AS content_erased,
                 ARRAY(
                   SELECT json_build_object('measure', measure, 'alert_id', alert_id) FROM breaches breach
                   WHERE evaluation_id = e.id AND action = 'block' AND EXISTS (SELECT FROM blocks) AND ${BREACH_STANDS} ORDER BY measure
                 ) AS breaches
          FROM population x, LATERAL (
            -- The fence keeps this a look-up for each execution, whatever the planner makes of the table's size.
            SELECT * FROM evaluations WHERE execution_id = x.id OFFSET 0
          ) e JOIN evaluators evaluator ON evaluator.id = e.evaluator_id JOIN evaluator_versions judge ON judge.id = e.evaluator_version_id
          WHERE e.evaluator_version_id = ANY(${evaluators.flatMap(({ versionIds }) => versionIds)}::uuid[])
          ORDER BY x.position, e.evaluator_id, judge.number
        ) judgment),
        'alerts', ARRAY(SELECT row_to_json(blocks) FROM blocks ORDER BY id),
        'being_applied', ARRAY(
          SELECT evaluator_id FROM policy_applications
          WHERE evaluator_id = ANY(${evaluators.map(({ id }) => id)}::uuid[]) AND finished_at IS NULL
        )
      )::text AS rows`,
  );
  return JSON.parse(rows);
}

/** For the ingest batch `x`: how sweeps and backfills have sampled it, and whether the gate waits for one to. */
function turnOf({ id, currentId, versionIds }: Question["evaluators"][number]): Sql {
  return sql`json_build_object(
    'decisions', ARRAY(
      SELECT json_build_object('version', judge.number, 'revision', revision.number, 'rate', decision.rate)
      FROM ${decisionsBy(sql`${versionIds}::uuid[]`)} JOIN evaluator_versions judge ON judge.id = decision.evaluator_version_id
      JOIN sampling_revisions revision ON revision.id = decision.sampling_revision_id ORDER BY judge.number, ${DECISION_ORDER}
    ),
    'waiting', ${awaitsSweep(sql`${id}::uuid`)} OR x.id IN (SELECT id FROM (${batchesAwaitingBackfill(currentId)}) unreached)
  )`;
}
