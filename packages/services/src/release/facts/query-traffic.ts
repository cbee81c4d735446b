import { alertSchema, batchSchema, executionSchema, judgmentSchema } from "@crivo/core/bundles/evidence";
import { unitSchema } from "@crivo/core/evaluators/unit";
import { tagsSchema } from "@crivo/core/sampling/tags";
import { z } from "zod";
import type { AgentVersion } from "#generated/client";
import { CONTENT_GONE } from "#pipeline/judging/judge-once";
import type { Transaction } from "#platform/database/connect";
import { jsonText, queryRow, type Sql, sql } from "#platform/database/sql";
import { blockAlertsOf } from "#records/alerts/blocking-alerts";
import { BREACH_STANDS } from "#records/alerts/standing-breaches";
import { awaitsSweep, DECISION_ORDER, decisionsBy } from "#records/sampling/decisions";
import { sampleDigest } from "#records/sampling/sample-executions";
import { batchesAwaitingBackfill, IS_UNEXPIRED } from "#records/sampling/undecided-batches";
import { bindsVersion } from "#records/subjects/population";

type Question = {
  version: AgentVersion;
  /** Each with its current version, and all that have been current. */
  evaluators: { id: string; currentId: string; versionIds: string[] }[];
  /** Of the evaluators of conversations. Null if there are none. */
  salts: string[] | null;
  hasSteps: boolean;
  maxExecutions: number;
  tagNames: string[];
  signals: string[];
};

const turnSchema = batchSchema.shape.sampling.element.omit({ evaluator: true }).strict();

/** They are signed, so a column that the bundle does not know fails here, and is not dropped. */
const rowsSchema = z.strictObject({
  complete_after: z.iso.datetime().nullable(),
  /** `turns` is in the order of the question's evaluators. */
  batches: z.array(
    batchSchema
      .omit({ sampling: true, executions: true })
      .extend({ id: z.int(), unit: unitSchema, turns: z.array(turnSchema) })
      .strict(),
  ),
  executions: z.array(
    z.strictObject({
      ...executionSchema.omit({ groups: true, sample_values: true }).shape,
      sample_digests: z.array(z.string()).nullable(),
      outcomes: z.array(z.string()),
      group_keys: z.array(z.string()).nullable(),
      ingest_batch_id: z.int(),
      tags: tagsSchema.nullable(),
      signals: z.array(z.string()).nullable(),
      erased: z.boolean(),
      expired: z.boolean(),
    }),
  ),
  judgments: z.array(
    judgmentSchema
      .required()
      .extend({ step: judgmentSchema.shape.step.unwrap().nullable(), due_at: z.iso.datetime().nullable() })
      .strict(),
  ),
  alerts: z.array(alertSchema.required().strict()),
  being_applied: z.array(z.string()),
});

const isoOf = (time: Sql): Sql => sql`to_char(${time} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;

/** One statement, and so one snapshot. It takes whole ingest batches, newest first, and reads nothing past its limit. */
export async function queryTraffic(
  tx: Transaction,
  { version, evaluators, salts, hasSteps, maxExecutions, tagNames, signals }: Question,
): Promise<z.output<typeof rowsSchema>> {
  const newest = (ofVersion: Sql): Sql => sql`(
    SELECT * FROM ingest_batches WHERE agent_id = ${version.agent_id}::uuid AND ${ofVersion} AND executions > 0
      AND ${bindsVersion(version.id)} ${salts ? sql`` : sql`AND unit = 'execution'`}
    ORDER BY agent_version_id DESC, received_at DESC, id DESC LIMIT ${maxExecutions + 1}
  )`;
  const digests = (salts ?? []).map((salt) => sql`encode(${sampleDigest(salt)}, 'hex')`);
  const turns = evaluators.reduce((others, one) => sql`${others} || ${turnOf(one)}`, sql`'{}'::json[]`);

  const { rows } = await queryRow(tx, z.object({ rows: jsonText(rowsSchema) }))`
    WITH newest AS MATERIALIZED (
      SELECT *, sum(executions) OVER (ORDER BY received_at DESC, id DESC) <= ${maxExecutions} AS is_held
      FROM (${newest(sql`agent_version_id = ${version.id}::uuid`)} UNION ALL ${newest(sql`agent_version_id IS NULL`)}) both_kinds
    ), population AS MATERIALIZED (
      SELECT id, org_id, external_id, revision, unit, ingest_batch_id, outcome, outcomes, digest, group_keys,
             CASE WHEN unit = 'conversation' THEN ARRAY[${sql.join(digests)}]::text[] END AS sample_digests, row_number() OVER (ORDER BY received_at, id) AS position,
             erased_at IS NOT NULL AS erased, NOT (${IS_UNEXPIRED}) AS expired,
             CASE WHEN signals && ${signals}::text[] THEN signals END AS signals,
             ${tagNames.length > 0 ? sql`(SELECT json_object_agg(key, tags -> key) FROM unnest(${tagNames}::text[]) key WHERE tags -> key IS NOT NULL)` : sql`NULL::json`} AS tags
      FROM executions x WHERE ingest_batch_id = ANY(ARRAY(SELECT id FROM newest WHERE is_held))
    ), subjects AS MATERIALIZED (
      SELECT id, external_id, position, NULL::json AS step FROM population
      UNION ALL
      SELECT own.id, x.external_id, x.position,
             json_build_object('id', own.step -> 'id', 'position', row_number() OVER (ORDER BY own.received_at, own.id))
      FROM population x, LATERAL (
        SELECT id, step, received_at FROM executions
        WHERE (org_id, external_id, revision) = (x.org_id, x.external_id, x.revision) AND unit = 'step' OFFSET 0
      ) own WHERE x.unit = 'execution' AND ${hasSteps}::boolean
    ), blocks AS MATERIALIZED (
      -- A signed bundle can't be erased, so it holds only a digest of the reason, as the audit log does.
      SELECT id, evaluator, measure, breaches, message, wording, version,
             resolution || jsonb_build_object('reason', NULL, 'reason_digest',
               encode(sha256(convert_to(nullif(resolution -> 'reason', 'null')::text, 'UTF8')), 'hex')) AS resolution
      FROM (${blockAlertsOf(version)}) alert
    )
    SELECT json_build_object(
      'complete_after', (SELECT ${isoOf(sql`max(received_at)`)} FROM newest WHERE NOT is_held),
      'batches', ARRAY(SELECT row_to_json(batch) FROM (
        SELECT x.id, ${isoOf(sql`x.received_at`)} AS received_at, x.agent_version_id IS NOT NULL AS attributed, x.environment, x.unit,
               ${turns} AS turns
        FROM newest x WHERE is_held ORDER BY x.received_at, x.id
      ) batch),
      'executions', ARRAY(SELECT row_to_json(execution) FROM (
        SELECT external_id AS id, ingest_batch_id, position, outcome, outcomes, sample_digests, encode(digest, 'hex') AS digest, group_keys, tags, signals, erased, expired
        FROM population ORDER BY position
      ) execution),
      'judgments', ARRAY(SELECT row_to_json(judgment) FROM (
        SELECT e.id, evaluator.name AS evaluator, judge.number AS evaluator_version, x.external_id AS execution_id, x.step, e.entry_path,
               e.rate, e.sample_value, e.status, e.retried_by_sweeps, e.scores, e.label_scores, e.dismissal IS NOT NULL AS dismissed,
               CASE WHEN e.status = 'queued' THEN ${isoOf(sql`e.feedback_due_at`)} END AS due_at,
               e.error_code IS NOT DISTINCT FROM ${CONTENT_GONE.code} AS content_erased,
               ARRAY(
                 SELECT json_build_object('measure', measure, 'alert_id', alert_id) FROM breaches breach
                 WHERE evaluation_id = e.id AND action = 'block' AND EXISTS (SELECT FROM blocks) AND ${BREACH_STANDS} ORDER BY measure
               ) AS breaches
        FROM subjects x, LATERAL (
          -- OFFSET 0 keeps this a look-up for each execution, whatever the planner makes of the table's size.
          SELECT * FROM evaluations WHERE execution_id = x.id AND past_opinion = 0 OFFSET 0
        ) e JOIN evaluators evaluator ON evaluator.id = e.evaluator_id JOIN evaluator_versions judge ON judge.id = e.evaluator_version_id
        WHERE e.evaluator_version_id = ANY(${evaluators.flatMap(({ versionIds }) => versionIds)}::uuid[])
        ORDER BY x.position, x.id, e.evaluator_id, judge.number
      ) judgment),
      'alerts', ARRAY(SELECT row_to_json(blocks) FROM blocks ORDER BY id),
      'being_applied', ARRAY(
        SELECT evaluator_id FROM policy_applications
        WHERE evaluator_id = ANY(${evaluators.map(({ id }) => id)}::uuid[]) AND finished_at IS NULL
      )
    )::text AS rows`;
  return rows;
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
