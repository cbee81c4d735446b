import { shareOf } from "@crivo/core/rollouts/plan";
import { publishedRolloutSchema } from "@crivo/core/rollouts/published";
import {
  metricEvidenceSchema,
  type Rollout,
  rolloutSchema,
  rolloutStatusSchema,
  rolloutSummarySchema,
  type StepView,
} from "@crivo/core/rollouts/rollout";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { signatureSchema } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { findHolder, loadAgent, visibleAgents } from "#records/agents/find-agents";
import { loadEnvironments, pickEnvironment } from "#records/environments/read-environments";
import { isAtLastStep, loadRollout, planOf, toSummary, withParts } from "#records/releases/stored-rollout";
import { inGateTransaction } from "#release/gate/ask-gate";
import { askFinalGate } from "./ask-final-gate.ts";
import { assessRollout } from "./assess-rollout.ts";

export async function showRollout(ctx: Context, id: string): Promise<Rollout> {
  const rollout = await loadRollout(ctx.db, ctx, id);
  const { steps, metrics, eligible_slices, shadowed_share, alpha } = planOf(rollout);
  const live = rollout.status === "running" ? await assessRollout(ctx.db, rollout, ctx.now()) : null;
  const isAtGate = live?.holds.length === 0 && isAtLastStep(rollout);
  const holds = (isAtGate ? await inGateTransaction(ctx, (tx) => askFinalGate(tx, ctx, rollout)) : live)?.holds ?? [];
  const begun = await ctx.db.rolloutStep.findMany({ where: { rollout_id: id } });

  const statusOf = (number: number): StepView["status"] => {
    if (number > rollout.step) return "planned";
    if (number < rollout.step || rollout.status === "completed") return "passed";
    return live ? "running" : "stopped";
  };
  return {
    ...toSummary(rollout),
    steps: steps.map((step, index) => {
      const stored = begun.find(({ number }) => number === index + 1);
      const status = statusOf(index + 1);
      return {
        stage: step.stage,
        share: shareOf(step),
        status,
        started_at: stored?.started_at.toISOString() ?? null,
        ended_at: stored?.ended_at?.toISOString() ?? null,
        ended_by: signatureSchema.nullish().parse(stored?.ended_by)?.name ?? null,
        evidence:
          live && status === "running" ? live.evidence : z.array(metricEvidenceSchema).parse(stored?.evidence ?? []),
      };
    }),
    metrics,
    eligible_slices,
    shadowed_share,
    salt: rollout.salt,
    alpha,
    start_decision_id: rollout.start_decision_id,
    promotion_decision_id: rollout.promotion_decision_id,
    can_advance: live !== null && holds.length === 0,
    holds,
  };
}

export const getRollout = defineUseCase({
  summary: "Get a rollout, with each step's evidence and what holds it",
  permission: "rollouts:read",
  input: z.strictObject({ id: z.guid() }),
  output: rolloutSchema,
  run: (ctx, { id }) => showRollout(ctx, id),
});

export const listRollouts = defineUseCase({
  summary: "List rollouts, newest first",
  permission: "rollouts:read",
  input: z.strictObject({
    ...pageFields,
    agent: nameSchema.optional(),
    environment: nameSchema.optional(),
    status: rolloutStatusSchema.optional(),
  }),
  output: pageOf(rolloutSummarySchema),
  async run(ctx, input) {
    const { agent, environment, status } = input;
    const where = { org_id: ctx.orgId, agent: visibleAgents(ctx, agent), environment: { name: environment }, status };
    const [rollouts, total] = await Promise.all([
      ctx.db.rollout.findMany({ where, include: withParts, orderBy: { id: "desc" }, ...rangeOf(input) }),
      ctx.db.rollout.count({ where }),
    ]);
    return toPage(input, rollouts.map(toSummary), total);
  },
});

export const getCurrentRollout = defineUseCase({
  summary: "Get what an agent needs to choose its version in an environment, whether or not a rollout runs",
  permission: "rollouts:follow",
  input: z.strictObject({ agent: nameSchema, environment: nameSchema }),
  output: publishedRolloutSchema,
  async run(ctx, { agent, environment }) {
    const { db } = ctx;
    const { id: environment_id } = pickEnvironment(await loadEnvironments(db, ctx.orgId), environment, "environment");
    const { id: agent_id } = await loadAgent(db, ctx, agent);
    const rollout = await db.rollout.findFirst({
      where: { agent_id, environment_id, status: "running" },
      include: withParts,
    });
    if (rollout) {
      const { id, stable_version, candidate_version, stage, share } = toSummary(rollout);
      const choice = { stage, share, salt: rollout.salt, eligible_slices: planOf(rollout).eligible_slices };
      return { agent, environment, rollout_id: id, stable_version, candidate_version, ...choice };
    }
    const holder = await findHolder(db, agent_id, environment);
    const noChoice = { candidate_version: null, stage: null, share: 0, salt: "", eligible_slices: [] };
    return { agent, environment, rollout_id: null, stable_version: holder?.version ?? null, ...noChoice };
  },
});
