import { entryPathSchema, evaluationStatusSchema } from "@crivo/core/evaluations/evaluation";
import { scoresSchema } from "@crivo/core/evaluators/measure";
import { bySeverity } from "@crivo/core/policies/find-breaches";
import { actionSchema } from "@crivo/core/policies/policy";
import { erasureSchema } from "@crivo/core/privacy/settings";
import { wordingField } from "@crivo/core/wording/phrase";
import { summarizeError } from "@crivo/core/wording/stored-errors";
import { z } from "zod";
import { isoTime, jsonText, queryRows, type Sql, sql } from "#platform/database/sql";
import { noteSchema } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { toErasure } from "#records/privacy/erased";
import { loadTextMasker } from "#records/privacy/masking-rules";

const storedError = z.object({ code: z.string(), message: z.string(), retried_by_sweeps: z.boolean() });

export const evaluationRowView = z.object({
  id: z.string(),
  execution_id: z.string(),
  execution_revision: z.int(),
  /** Whether the execution has a later revision. A superseded evaluation counts for nothing. */
  superseded: z.boolean(),
  agent: z.string(),
  version: z.string().nullable(),
  environment: z.string().nullable(),
  outcome: z.string(),
  evaluator: z.string(),
  evaluator_version: z.int(),
  entry_path: entryPathSchema,
  status: evaluationStatusSchema,
  /** Null until there is a verdict. Within it, null is an abstention. */
  scores: scoresSchema.nullable(),
  /** The most severe action recorded on each measure that breached a policy. */
  actions: z.record(z.string(), actionSchema),
  rationale: z.string().nullable(),
  confidence: z.number().nullable(),
  answering_model: z.string().nullable(),
  /** Summed over attempts; null when any of them is unknown, or before the first. */
  cost_usd: z.string().nullable(),
  error: storedError.extend({ summary: z.string(), ...wordingField }).nullable(),
  dismissal: noteSchema.nullable(),
  /** Whether gold labels stand in for every score that it lacks. */
  labelled: z.boolean(),
  erased: erasureSchema
    .nullable()
    .describe("Set once its prompt, and as a rule its raw verdicts and rationale, are gone."),
  created_at: z.iso.datetime(),
  finished_at: z.iso.datetime().nullable(),
});
export type EvaluationRowView = z.output<typeof evaluationRowView>;

const storedRow = evaluationRowView.omit({ actions: true, erased: true }).extend({
  error: storedError.nullable(),
  rationale: jsonText(z.string()).nullable(),
  created_at: isoTime,
  finished_at: isoTime.nullable(),
  erased_at: z.date().nullable(),
  erasure_cause: z.string().nullable(),
  breaches: z.array(z.object({ measure: z.string(), action: actionSchema })).nullable(),
});

export const EVALUATION_COST = sql`
  CASE WHEN NOT e.cost_is_unknown AND (e.attempts > 0 OR e.status <> 'queued') THEN trim_scale(e.known_cost_usd) END`;

/** An aggregate over evaluations: the error of the newest one that has any. An id's text sorts by its time. */
export const LATEST_CAUSE = sql`substr(max((id::text || error_message) COLLATE "C"), 37)`;

export type RowSelection = { where: Sql; orderBy: Sql; skip: number; take: number };

/** Picks the page from the narrow table first, and joins names and texts to those rows only. */
export async function loadEvaluationRows(
  { db, orgId }: Context,
  { where, orderBy, skip, take }: RowSelection,
): Promise<EvaluationRowView[]> {
  const rows = await queryRows(db, storedRow)`
    SELECT e.id, x.external_id AS execution_id, x.revision AS execution_revision, e.superseded,
           agent.name AS agent, version.name AS version, e.environment, x.outcome,
           evaluator.name AS evaluator, evaluator_version.number AS evaluator_version, e.entry_path, e.status, e.scores,
           CASE WHEN e.scores IS NOT NULL THEN text.rationale END AS rationale,
           e.confidence, e.answering_model, (${EVALUATION_COST})::text AS cost_usd,
           CASE WHEN e.status = 'error' THEN
             json_build_object('code', e.error_code, 'message', e.error_message, 'retried_by_sweeps', e.retried_by_sweeps)
           END AS error,
           (SELECT json_agg(json_build_object('measure', measure, 'action', action)) FROM breaches WHERE evaluation_id = e.id) AS breaches,
           e.dismissal, e.labelled, e.created_at, e.finished_at, text.erased_at, text.erasure_cause
    FROM (SELECT e.id FROM evaluations e WHERE ${where} ORDER BY ${orderBy} OFFSET ${skip} LIMIT ${take}) page
    JOIN evaluations e ON e.id = page.id
    JOIN executions x ON x.id = e.execution_id
    JOIN agents agent ON agent.id = e.agent_id
    LEFT JOIN agent_versions version ON version.id = e.agent_version_id
    JOIN evaluators evaluator ON evaluator.id = e.evaluator_id
    JOIN evaluator_versions evaluator_version ON evaluator_version.id = e.evaluator_version_id
    JOIN evaluation_texts text ON text.evaluation_id = e.id
    ORDER BY ${orderBy}`;
  const mask = await loadTextMasker(db, orgId);

  return rows.map(({ breaches, rationale, erased_at, erasure_cause, ...row }) => ({
    ...row,
    error: row.error && { ...row.error, ...summarizeError(row.error.code) },
    erased: toErasure({ erased_at, erasure_cause }),
    // The most severe comes last, and so is the one that stays.
    actions: Object.fromEntries(
      (breaches ?? [])
        .sort(bySeverity)
        .reverse()
        .map(({ measure, action }) => [measure, action]),
    ),
    rationale: rationale === null ? null : mask(rationale),
  }));
}
