import { policyRuleSchema } from "@crivo/core/policies/policy";
import { wordingField } from "@crivo/core/wording/phrase";
import { jobError, jobErrorFields, summaryIfAny, wordedOrNull } from "@crivo/core/wording/stored-errors";
import { z } from "zod";
import { readWorkerHealth, workerHealthSchema } from "#pipeline/sweeps/heartbeat";
import type { Transaction } from "#platform/database/connect";
import { allOf, isAmong, isoTime, queryRow, queryRows, type Sql, sql } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { getSpend, spendSchema } from "#quality/series/get-spend";
import { visibleAgentIds } from "#records/agents/find-agents";
import { findUngoverned, ungovernedView } from "#records/agents/find-ungoverned";
import { visibleAlerts } from "#records/alerts/read-alerts";
import { withoutHoldoutEvaluations } from "#records/datasets/hide-holdout";
import { IS_UNJUDGED, LATEST_ERROR, outstandingRow, unjudgedCauseFields } from "#records/evaluations/unjudged";
import { EVALUATOR_IS_ACTIVE, isJudge } from "#records/evaluators/stored-evaluator";
import { countWaitingReviews } from "#records/labels/stored-queue";
import { findProvidersAtBudget } from "#records/providers/read-usage";
import { nextTickAfter } from "#records/sampling/schedule";
import { backlogView, readBacklog } from "./read-backlog.ts";

const setupView = z.object({
  has_provider: z.boolean(),
  has_executions: z.boolean(),
  has_active_evaluator: z.boolean(),
  idle_evaluator: z.string().nullable().describe("The newest one that is unapproved, paused or without sampling."),
  has_score: z.boolean(),
  has_block_policy: z.boolean(),
  unchecked_policy: z
    .string()
    .nullable()
    .describe("A block policy that takes a judge's word, on `basis: judged`. Null once any judge's is on `truth`."),
});

async function findUncheckedPolicy(db: Transaction, orgId: string): Promise<string | null> {
  const policies = await db.policy.findMany({
    where: { org_id: orgId, retired_at: null },
    select: { name: true, rule: true, evaluator: { select: { current_version: { select: { definition: true } } } } },
    orderBy: { name: "asc" },
  });
  const onJudges = policies.flatMap(({ name, rule, evaluator: { current_version } }) => {
    const { risk, action, enabled } = policyRuleSchema.parse(rule);
    return risk && action === "block" && enabled && current_version && isJudge(current_version)
      ? { name, ...risk }
      : [];
  });
  return onJudges.some(({ basis }) => basis === "truth") ? null : (onJudges[0]?.name ?? null);
}

/** The steps from an empty organization to a governed agent. `scope` is a condition on `org_id` and `agent_id`. */
async function readSetup(db: Transaction, orgId: string, scope: Sql): Promise<z.output<typeof setupView>> {
  const live = sql`org_id = ${orgId}::uuid AND retired_at IS NULL`;
  const found = await queryRow(db, setupView.omit({ unchecked_policy: true }))`
    SELECT EXISTS (SELECT FROM providers WHERE ${live}) AS has_provider,
      EXISTS (SELECT FROM executions WHERE ${scope}) AS has_executions,
      EXISTS (SELECT FROM evaluators evaluator WHERE ${live} AND ${EVALUATOR_IS_ACTIVE}) AS has_active_evaluator,
      (SELECT name FROM evaluators evaluator WHERE ${live} AND NOT (${EVALUATOR_IS_ACTIVE}) ORDER BY id DESC LIMIT 1) AS idle_evaluator,
      EXISTS (SELECT FROM evaluations WHERE ${scope} AND status = 'scored') AS has_score,
      EXISTS (SELECT FROM policies WHERE ${live} AND rule ->> 'action' = 'block') AS has_block_policy`;
  return { ...found, unchecked_policy: await findUncheckedPolicy(db, orgId) };
}

const blockedView = z.object({
  agent: z.string(),
  version: z.string().nullable().describe("Null when the alerts bind every version."),
  alerts: z.int(),
  since: z.iso.datetime(),
});

const lastSweepView = z.object({ id: z.string(), started_at: z.iso.datetime(), ...jobErrorFields });

export const getOverview = defineUseCase({
  summary: "Get what needs attention now",
  permission: "read",
  input: z.strictObject({}),
  output: z.object({
    blocked_versions: z.array(blockedView),
    open_alerts: z.int(),
    pending_approvals: z.int().nullable().describe("Null for a key that is limited to some agents."),
    reviews_waiting: z.int().describe("Items of review queues that await a review or an adjudication."),
    ungoverned: z.array(ungovernedView),
    unjudged: z.int().describe("Evaluations that lack a score and that nobody has labelled or dismissed."),
    ...unjudgedCauseFields,
    ...wordingField,
    providers_at_budget: z.array(z.string()),
    spend_today: spendSchema,
    backlog: backlogView,
    last_sweep: lastSweepView.nullable(),
    next_sweep_at: z.iso.datetime(),
    worker: workerHealthSchema,
    setup: setupView,
  }),
  async run(ctx) {
    const { db, orgId } = ctx;
    const now = ctx.now();
    const agentIds = await visibleAgentIds(ctx);
    const scope = allOf(sql`org_id = ${orgId}::uuid`, isAmong(sql`agent_id`, agentIds));
    const { unjudged_code, ...unjudged } = await queryRow(db, outstandingRow.omit({ queued: true }))`
      SELECT count(*)::int AS unjudged, ${LATEST_ERROR}
      FROM evaluations e WHERE ${IS_UNJUDGED} AND ${allOf(scope, await withoutHoldoutEvaluations(ctx))}`;
    return {
      blocked_versions: await findBlockedVersions(ctx, scope),
      open_alerts: await db.alert.count({ where: { ...visibleAlerts(ctx), resolved_at: null } }),
      pending_approvals: agentIds
        ? null
        : await db.changeRequest.count({ where: { org_id: orgId, status: "pending" } }),
      reviews_waiting: await countWaitingReviews(ctx),
      ungoverned: await findUngoverned(db, orgId, agentIds),
      ...unjudged,
      ...wordedOrNull({ unjudged_summary: summaryIfAny(unjudged_code) }),
      providers_at_budget: await findProvidersAtBudget(ctx, orgId),
      spend_today: (await getSpend(ctx, { from: now.toISOString() })).total,
      backlog: await readBacklog(db, scope, now),
      last_sweep: await findLastSweep(ctx, agentIds),
      next_sweep_at: nextTickAfter(now).toISOString(),
      worker: await readWorkerHealth(db),
      setup: await readSetup(db, orgId, scope),
    };
  },
});

function findBlockedVersions({ db }: Context, scope: Sql): Promise<z.output<typeof blockedView>[]> {
  return queryRows(db, blockedView.extend({ since: isoTime }))`
    SELECT agent.name AS agent, version.name AS version, alerts, since
    FROM (
      SELECT agent_id, coalesce(agent_version_id, crossed) AS agent_version_id, count(*)::int AS alerts, min(opened_at) AS since
      FROM alerts LEFT JOIN unnest(crossed_version_ids) crossed ON true
      WHERE action = 'block' AND resolved_at IS NULL AND ${scope} GROUP BY 1, 2
    ) blocks
    JOIN agents agent ON agent.id = blocks.agent_id LEFT JOIN agent_versions version ON version.id = blocks.agent_version_id
    ORDER BY since DESC, 1, 2`;
}

/** The last sweep that a worker finished or failed. One that was only requested says nothing about the worker. */
async function findLastSweep(
  { db, orgId }: Context,
  agentIds: string[] | undefined,
): Promise<z.output<typeof lastSweepView> | null> {
  const sweep = await db.sweep.findFirst({
    where: {
      org_id: orgId,
      NOT: { sampled_at: null, error: null },
      ...(agentIds && { OR: [{ agent_id: null }, { agent_id: { in: agentIds } }] }),
    },
    orderBy: { id: "desc" },
  });
  return (
    sweep && { id: sweep.id, started_at: sweep.started_at.toISOString(), ...wordedOrNull({ error: jobError(sweep) }) }
  );
}
