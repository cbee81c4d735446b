import { type Plan, planSchema, type Step, shareOf } from "@crivo/core/rollouts/plan";
import { type RolloutSummary, rolloutStatusSchema, rolloutSummarySchema } from "@crivo/core/rollouts/rollout";
import type { Prisma } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { notFound, serviceError } from "#platform/errors";
import { signatureSchema } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { visibleAgents } from "#records/agents/find-agents";

const named = { select: { name: true } } as const;
export const withParts = {
  agent: named,
  environment: true,
  stable_version: named,
  candidate_version: true,
  steps: { select: { number: true, started_at: true } },
} as const;

export type StoredRollout = Prisma.RolloutGetPayload<{ include: typeof withParts }>;

export async function loadRollout(db: Transaction, ctx: Context, id: string): Promise<StoredRollout> {
  const rollout = await db.rollout.findFirst({ where: { id, agent: visibleAgents(ctx) }, include: withParts });
  if (!rollout) throw notFound("rollout", id);
  return rollout;
}

export function refuseEnded({ status }: StoredRollout): void {
  if (status !== "running") throw serviceError("rollout_ended", { status });
}

export function planOf(rollout: Pick<StoredRollout, "plan">): Plan {
  return planSchema.parse(rollout.plan);
}

export function currentStepOf(rollout: StoredRollout): Step & { started_at: Date } {
  const step = planOf(rollout).steps[rollout.step - 1];
  const begun = rollout.steps.find(({ number }) => number === rollout.step);
  if (!step || !begun) throw new Error("a rollout is at a step that it does not have");
  return { ...step, started_at: begun.started_at };
}

export function isAtLastStep(rollout: StoredRollout): boolean {
  return rollout.step === planOf(rollout).steps.length;
}

export function toSummary(rollout: StoredRollout): RolloutSummary {
  const status = rolloutStatusSchema.parse(rollout.status);
  const step = currentStepOf(rollout);
  return {
    id: rollout.id,
    agent: rollout.agent.name,
    environment: rollout.environment.name,
    stable_version: rollout.stable_version.name,
    candidate_version: rollout.candidate_version.name,
    status,
    step: rollout.step,
    stage: step.stage,
    share: { running: shareOf(step), completed: 1, stopped: 0 }[status],
    advance: planOf(rollout).advance,
    started_at: rollout.started_at.toISOString(),
    started_by: signatureSchema.parse(rollout.started_by).name,
    ended_at: rollout.ended_at?.toISOString() ?? null,
    stop: rolloutSummarySchema.shape.stop.parse(rollout.stop),
  };
}
