import { entryPathSchema, evaluationStatusSchema } from "@crivo/core/evaluations/evaluation";
import { actionSchema } from "@crivo/core/policies/policy";
import { foldForSearch, idSchema, MAX_ID_CHARS, nameSchema, textUpTo } from "@crivo/core/values/text";
import { z } from "zod";
import { allOf, containing, isAmong, type Sql, sql } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { dateRangeFields, flagSchema } from "#platform/use-cases/page";
import { visibleAgentIds } from "#records/agents/find-agents";
import { withoutHoldoutEvaluations } from "#records/datasets/hide-holdout";
import { versionNumberSchema } from "#records/evaluators/load-version";
import { IS_TRAFFIC } from "./traffic.ts";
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
  execution_id: idSchema.optional(),
  experiment_id: z.guid().optional().describe("Those of this experiment's runs."),
  entry_path: entryPathSchema.optional(),
  status: evaluationStatusSchema.optional(),
  unjudged: flagSchema.optional().describe("Those that lack a score and that nobody has labelled or dismissed."),
  superseded: flagSchema.optional().describe("Those whose execution has a later revision."),
  action: actionSchema.optional().describe("Those on which a policy recorded this action."),
  alert_id: z.guid().optional().describe("The breaches of this alert."),
  q: textUpTo(MAX_ID_CHARS)
    .trim()
    .optional()
    .describe("Part of the execution's id, the agent, the evaluator or the rationale, ignoring case and accents."),
  ...dateRangeFields,
});
export type EvaluationFilters = z.output<typeof evaluationFiltersSchema>;

/** A condition on `evaluations e`. Names become ids first, so that the planner knows how many rows each has. */
export async function evaluationsMatching(ctx: Context, filters: EvaluationFilters): Promise<Sql> {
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

  return allOf(
    // An agent's or evaluator's id already implies the organization, and without it their own index can count alone.
    !agentIds && !evaluators && sql`e.org_id = ${orgId}::uuid`,
    isAmong(sql`e.agent_id`, agentIds),
    await withoutHoldoutEvaluations(ctx),
    isAmong(sql`e.agent_version_id`, idsOf(versions)),
    isAmong(sql`e.evaluator_id`, idsOf(evaluators)),
    isAmong(sql`e.evaluator_version_id`, idsOf(evaluatorVersions)),
    filters.environment && sql`e.environment = ${filters.environment}`,
    filters.sampling_revision !== undefined &&
      sql`e.sampling_revision_id IN (SELECT id FROM sampling_revisions WHERE number = ${filters.sampling_revision})`,
    filters.answering_model && sql`e.answering_model = ${filters.answering_model}`,
    filters.traffic !== undefined && sql`(${IS_TRAFFIC}) = ${filters.traffic}`,
    filters.scored && sql`e.scores ->> ${filters.scored}::text IS NOT NULL`,
    filters.label &&
      sql`EXISTS (
        SELECT FROM jsonb_each_text(e.scores) WHERE value = ${filters.label} AND key = coalesce(${filters.scored ?? null}::text, key)
      )`,
    filters.unscored && sql`e.status <> 'queued' AND e.scores ->> ${filters.unscored}::text IS NULL`,
    filters.received_from && sql`e.received_at >= ${filters.received_from}::timestamptz`,
    filters.received_to && sql`e.received_at < ${filters.received_to}::timestamptz`,
    filters.execution_id &&
      sql`e.execution_id IN (SELECT id FROM executions WHERE org_id = ${orgId}::uuid AND external_id = ${filters.execution_id})`,
    filters.experiment_id &&
      sql`e.execution_id IN (SELECT execution_id FROM experiment_runs WHERE experiment_id = ${filters.experiment_id}::uuid)`,
    filters.entry_path && sql`e.entry_path = ${filters.entry_path}`,
    filters.status && sql`e.status = ${filters.status}`,
    filters.unjudged !== undefined && (filters.unjudged ? IS_UNJUDGED : sql`NOT ${IS_UNJUDGED}`),
    filters.superseded !== undefined && sql`e.superseded = ${filters.superseded}`,
    filters.action && sql`e.id IN (SELECT evaluation_id FROM breaches WHERE action = ${filters.action})`,
    filters.alert_id && sql`e.id IN (SELECT evaluation_id FROM breaches WHERE alert_id = ${filters.alert_id}::uuid)`,
    filters.q &&
      sql`e.id IN (SELECT evaluation_id FROM evaluation_texts WHERE search_text LIKE ${containing(foldForSearch(filters.q))})`,
    filters.from && sql`e.created_at >= ${filters.from}::timestamptz`,
    filters.to && sql`e.created_at < ${filters.to}::timestamptz`,
  );
}
