import { entryPathSchema, evaluationStatusSchema } from "@crivo/core/evaluations/evaluation";
import { unitSchema } from "@crivo/core/evaluators/unit";
import { actionSchema } from "@crivo/core/policies/policy";
import { pseudonymOf } from "@crivo/core/privacy/pseudonym";
import { foldForSearch, idSchema, MAX_ID_CHARS, nameSchema, textUpTo } from "@crivo/core/values/text";
import { z } from "zod";
import { onEvaluations as eb } from "#platform/database/kysely";
import { allOf, type Condition, containing, isAmong, type Sql, sql } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { dateRangeFields, flagSchema } from "#platform/use-cases/page";
import { visibleAgentIds } from "#records/agents/find-agents";
import { withoutHoldoutEvaluations } from "#records/datasets/hide-holdout";
import { versionNumberSchema } from "#records/evaluators/load-version";
import { IS_TRAFFIC, SHOWN_PATH } from "./traffic.ts";
import { IS_UNJUDGED } from "./unjudged.ts";

/** One filter serves the list, its count and every bulk action, so that they always mean the same rows. */
export const evaluationFiltersSchema = z.strictObject({
  agent: nameSchema.optional(),
  version: nameSchema.optional(),
  environment: nameSchema.optional(),
  evaluator: nameSchema.optional(),
  evaluator_version: versionNumberSchema.optional(),
  sampling_revision: versionNumberSchema.optional(),
  answering_model: nameSchema.optional(),
  traffic: flagSchema.optional().describe("Those that entered by always or sampled."),
  scored: nameSchema.optional().describe("Those with a score for this measure."),
  label: nameSchema.optional().describe("Those given this label, by the measure in `scored` or else by any."),
  unscored: nameSchema.optional().describe("Finished ones without a score for this measure, dismissed or not."),
  received_from: dateRangeFields.from.describe("Those whose execution was received from this time on."),
  received_to: dateRangeFields.to.describe("Those whose execution was received before this time."),
  execution_id: idSchema.optional().describe("Those of this run, of its steps, and of conversations that end with it."),
  conversation_id: idSchema.optional().describe("Those of this conversation, of its turns and of their steps."),
  unit: unitSchema.optional(),
  experiment_id: z.guid().optional().describe("Those of this experiment's runs."),
  entry_path: entryPathSchema.optional(),
  status: evaluationStatusSchema.optional(),
  unjudged: flagSchema.optional().describe("Those that lack a score and that nobody has labelled or dismissed."),
  superseded: flagSchema
    .optional()
    .describe("Those whose execution has a later revision, or whose feedback has changed."),
  split: flagSchema.optional().describe("Those on which a panel's members disagreed."),
  action: actionSchema.optional().describe("Those on which a policy recorded this action."),
  alert_id: z.guid().optional().describe("The breaches of this alert."),
  q: textUpTo(MAX_ID_CHARS)
    .trim()
    .optional()
    .describe("Part of the execution's id, the agent, the evaluator or the rationale, ignoring case and accents."),
  ...dateRangeFields,
});
export type EvaluationFilters = z.output<typeof evaluationFiltersSchema>;

/** A conversation that crossed versions is each one's. Where there can be none, the index is left to answer alone. */
async function ofVersions({ db, orgId }: Context, ids: string[] | undefined): Promise<Condition | undefined> {
  if (!ids) return undefined;
  const isOwn = allOf(isAmong(eb.ref("e.agent_version_id"), ids));
  const canCross = await db.evaluator.count({ where: { org_id: orgId, unit: "conversation" } });
  return canCross
    ? allOf(sql`(${isOwn} OR (e.agent_version_id IS NULL AND e.crossed_version_ids && ${ids}::uuid[]))`)
    : isOwn;
}

/** A condition on `evaluations e`. Names become ids first, so that the planner knows how many rows each has. */
export async function evaluationsMatching(ctx: Context, filters: EvaluationFilters): Promise<Condition> {
  const { db, orgId } = ctx;
  const select = { id: true };
  const evaluator = { org_id: orgId, name: filters.evaluator };
  const [agentIds, versions, evaluators, evaluatorVersions] = await Promise.all([
    visibleAgentIds(ctx, filters.agent),
    filters.version
      ? db.agentVersion.findMany({ where: { name: filters.version, agent: { org_id: orgId } }, select })
      : undefined,
    filters.evaluator ? db.evaluator.findMany({ where: evaluator, select }) : undefined,
    filters.evaluator_version
      ? db.evaluatorVersion.findMany({ where: { number: filters.evaluator_version, evaluator }, select })
      : undefined,
  ]);
  const idsOf = (rows: { id: string }[] | undefined): string[] | undefined => rows?.map(({ id }) => id);
  const { scored, unscored, label, execution_id, experiment_id, sampling_revision, action, alert_id, q } = filters;
  const scoreOf = (measure: string): Sql => sql`${eb.ref("e.scores")} ->> ${measure}::text`;
  const revisions = eb.selectFrom("sampling_revisions").select("sampling_revisions.id");
  const executions = eb.selectFrom("executions").select("executions.id").where("org_id", "=", orgId);
  const runs = eb.selectFrom("experiment_runs").select("execution_id");
  const breaches = eb.selectFrom("breaches").select("evaluation_id");
  const texts = eb.selectFrom("evaluation_texts").select("evaluation_id");

  return allOf(
    // An agent's or evaluator's id already implies the organization, and without it their own index can count alone.
    !agentIds && !evaluators && eb("e.org_id", "=", orgId),
    isAmong(eb.ref("e.agent_id"), agentIds),
    await withoutHoldoutEvaluations(ctx),
    await ofVersions(ctx, idsOf(versions)),
    isAmong(eb.ref("e.evaluator_id"), idsOf(evaluators)),
    isAmong(eb.ref("e.evaluator_version_id"), idsOf(evaluatorVersions)),
    filters.environment && eb("e.environment", "=", filters.environment),
    sampling_revision !== undefined &&
      eb("e.sampling_revision_id", "in", revisions.where("number", "=", sampling_revision)),
    filters.answering_model && eb("e.answering_model", "=", filters.answering_model),
    filters.traffic !== undefined && eb(eb.parens(IS_TRAFFIC), "=", filters.traffic),
    scored && eb(scoreOf(scored), "is not", null),
    label &&
      sql`EXISTS (SELECT FROM jsonb_each_text(e.scores) WHERE value = ${label} AND key = coalesce(${scored ?? null}::text, key))`,
    unscored && eb("e.status", "<>", "queued").and(scoreOf(unscored), "is", null),
    filters.received_from && eb("e.received_at", ">=", filters.received_from),
    filters.received_to && eb("e.received_at", "<", filters.received_to),
    execution_id && eb("e.execution_id", "in", executions.where("external_id", "=", execution_id)),
    filters.conversation_id &&
      eb("e.execution_id", "in", executions.where("conversation_key", "=", pseudonymOf(filters.conversation_id))),
    filters.unit &&
      eb("e.evaluator_id", "in", eb.selectFrom("evaluators").select("evaluators.id").where("unit", "=", filters.unit)),
    experiment_id && eb("e.execution_id", "in", runs.where("experiment_id", "=", experiment_id)),
    filters.entry_path && eb(SHOWN_PATH, "=", filters.entry_path),
    filters.status && eb("e.status", "=", filters.status),
    filters.unjudged !== undefined && (filters.unjudged ? IS_UNJUDGED : eb.not(IS_UNJUDGED)),
    filters.superseded !== undefined && eb("e.superseded", "=", filters.superseded),
    filters.split !== undefined && eb("e.split", filters.split ? "is" : "is not", true),
    action && eb("e.id", "in", breaches.where("action", "=", action)),
    alert_id && eb("e.id", "in", breaches.where("alert_id", "=", alert_id)),
    q && eb("e.id", "in", texts.where("search_text", "like", containing(foldForSearch(q)))),
    filters.from && eb("e.created_at", ">=", filters.from),
    filters.to && eb("e.created_at", "<", filters.to),
  );
}
