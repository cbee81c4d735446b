import { entryPathSchema, evaluationStatusSchema } from "@crivo/core/evaluations/evaluation";
import { scoresSchema } from "@crivo/core/evaluators/measure";
import { unitSchema } from "@crivo/core/evaluators/unit";
import { stepSchema } from "@crivo/core/executions/step";
import { bySeverity } from "@crivo/core/policies/find-breaches";
import { actionSchema } from "@crivo/core/policies/policy";
import { erasureSchema } from "@crivo/core/privacy/settings";
import { wordingField } from "@crivo/core/wording/phrase";
import { withSummary } from "@crivo/core/wording/stored-errors";
import { jsonArrayFrom } from "kysely/helpers/postgres";
import { z } from "zod";
import { kysely } from "#platform/database/kysely";
import { type Condition, type Sql, sql } from "#platform/database/sql";
import { noteSchema } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { toErasure } from "#records/privacy/erased";
import { loadConversationMasker, loadTextMasker } from "#records/privacy/masking-rules";
import { subjectView, TURN_COUNT } from "#records/subjects/subject-view";
import { CANCELLED } from "./cancel-evaluations.ts";
import { SHOWN_PATH } from "./traffic.ts";

export const evaluationRowView = z.object({
  id: z.string(),
  unit: unitSchema,
  execution_id: z.string().describe("Of a step, its run. Of a conversation, its last turn."),
  execution_revision: z.int().describe("Of a conversation, its own revision."),
  conversation_id: z.string().nullable(),
  turns: subjectView.shape.turns,
  step: stepSchema.nullable(),
  /** Whether the execution has a later revision, or its feedback has changed. A superseded evaluation counts for nothing. */
  superseded: z.boolean(),
  agent: z.string(),
  version: z.string().nullable(),
  crossed_versions: z
    .array(z.string())
    .describe("Of a conversation that several versions had a part in, and so has none."),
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
  split: z.boolean().nullable().describe("Whether a panel's members disagreed. Null unless a panel has finished."),
  /** Summed over attempts; null when any of them is unknown, or before the first. */
  cost_usd: z.string().nullable(),
  error: z
    .object({
      code: z.string(),
      message: z.string(),
      retried_by_sweeps: z.boolean(),
      summary: z.string(),
      ...wordingField,
    })
    .nullable(),
  dismissal: noteSchema.nullable(),
  /** Whether gold labels stand in for every score that it lacks. */
  labelled: z.boolean(),
  erased: erasureSchema
    .nullable()
    .describe("Set once its prompt, and as a rule its raw verdicts and rationale, are gone."),
  due_at: z.iso.datetime().nullable().describe("Of feedback that is owed and has not come."),
  created_at: z.iso.datetime(),
  finished_at: z.iso.datetime().nullable(),
});
export type EvaluationRowView = z.output<typeof evaluationRowView>;

const breachesSchema = z.array(z.object({ measure: z.string(), action: actionSchema }));

export const EVALUATION_COST = sql`
  CASE WHEN NOT e.cost_is_unknown AND (e.attempts > 0 OR e.status <> 'queued') THEN trim_scale(e.known_cost_usd) END`;

const CROSSED_VERSIONS = sql`ARRAY(SELECT name FROM agent_versions WHERE id = ANY(e.crossed_version_ids) ORDER BY id)`;

export type RowSelection = { where: Condition; orderBy: Sql; skip: number; take: number };

/** Picks the page from the narrow table first, and joins names and texts to those rows only. */
export async function loadEvaluationRows(
  { db, orgId }: Context,
  { where, orderBy, skip, take }: RowSelection,
): Promise<EvaluationRowView[]> {
  const page = kysely(db).selectFrom("evaluations as e").select("e.id").where(where).orderBy(orderBy);
  const rows = await kysely(db)
    .selectFrom(page.offset(skip).limit(take).as("page"))
    .innerJoin("evaluations as e", "e.id", "page.id")
    .innerJoin("executions as x", "x.id", "e.execution_id")
    .innerJoin("agents as agent", "agent.id", "e.agent_id")
    .leftJoin("agent_versions as version", "version.id", "e.agent_version_id")
    .innerJoin("evaluators as evaluator", "evaluator.id", "e.evaluator_id")
    .innerJoin("evaluator_versions as evaluator_version", "evaluator_version.id", "e.evaluator_version_id")
    .innerJoin("evaluation_texts as text", "text.evaluation_id", "e.id")
    .select(["e.id", "x.external_id as execution_id", "x.revision as execution_revision", "e.superseded", "x.outcome"])
    .select(["x.unit", "x.conversation_id", "x.step", "e.feedback_due_at"])
    .select([
      "agent.name as agent",
      "version.name as version",
      "e.environment",
      SHOWN_PATH.as("entry_path"),
      "e.status",
    ])
    .select([TURN_COUNT.as("turns"), CROSSED_VERSIONS.as("crossed_versions")])
    .select(["evaluator.name as evaluator", "evaluator_version.number as evaluator_version", "e.answering_model"])
    .select(["e.scores", "e.confidence", "e.split", "e.dismissal", "e.labelled", "e.created_at", "e.finished_at"])
    .select(["e.error_code", "e.error_message", "e.retried_by_sweeps", "text.erased_at", "text.erasure_cause"])
    .select((eb) => [
      eb.case().when("e.scores", "is not", null).then(eb.ref("text.rationale")).end().as("rationale"),
      eb.cast(EVALUATION_COST, "text").as("cost_usd"),
      jsonArrayFrom(eb.selectFrom("breaches").select(["measure", "action"]).whereRef("evaluation_id", "=", "e.id")).as(
        "breaches",
      ),
    ])
    .orderBy(orderBy)
    .execute();
  const [mask, maskConversation] = [await loadTextMasker(db, orgId), await loadConversationMasker(db, orgId)];

  return rows.map(({ error_code: code, error_message: message, retried_by_sweeps: isOwed, ...row }) => {
    const retried_by_sweeps = isOwed && code !== CANCELLED;
    // The most severe comes last, and so is the one that stays.
    const breaches = breachesSchema.parse(row.breaches).sort(bySeverity).reverse();
    return evaluationRowView.parse({
      ...row,
      conversation_id: maskConversation(row.conversation_id),
      actions: Object.fromEntries(breaches.map(({ measure, action }) => [measure, action])),
      rationale: row.rationale && mask(JSON.parse(row.rationale)),
      error: row.status === "error" ? withSummary({ code: code ?? "", message, retried_by_sweeps }) : null,
      erased: toErasure(row),
      due_at: (row.status === "queued" && row.feedback_due_at?.toISOString()) || null,
      created_at: row.created_at.toISOString(),
      finished_at: row.finished_at?.toISOString() ?? null,
    } satisfies Record<keyof EvaluationRowView, unknown>);
  });
}
