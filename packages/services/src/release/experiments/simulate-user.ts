import type { SimulatedUser } from "@crivo/core/datasets/script";
import type { Conversation } from "@crivo/core/experiments/converse";
import { askUser } from "@crivo/judges/simulator/ask-user";
import { takeCall } from "@crivo/judges/simulator/take-call";
import { findLimitReached, recordBill } from "#pipeline/judging/direct-calls";
import { findUnpricedModel, openJudge } from "#pipeline/judging/open-judge";
import type { Context } from "#platform/use-cases/context";
import { toAttemptRecord } from "#records/evaluations/attempt-record";
import type { FrozenPlan } from "#records/releases/stored-experiment";

const RATE_LIMIT_POLL_MS = 2000;

/**
 * At most one call, within the provider's budget and its limit per minute. Any wait before the next is the runner's, so
 * that no request is held for it.
 */
export async function simulateUser(
  ctx: Context,
  { simulator }: FrozenPlan,
  user: SimulatedUser,
  conversation: Conversation,
): Promise<ReturnType<typeof takeCall>> {
  const failWith = (error: string): ReturnType<typeof takeCall> => ({
    conversation: { ...conversation, error },
    waitMs: 0,
  });
  const where = { org_id: ctx.orgId, name: simulator?.provider };
  const provider = simulator && (await ctx.db.provider.findFirst({ where }));
  if (!simulator || !provider) return failWith("The experiment has no simulator with a provider.");
  const judge = openJudge(ctx, provider);
  if (!judge.client) return failWith(judge.problem.message);
  const limit = findUnpricedModel(judge, simulator.model) ?? (await findLimitReached(ctx, judge));
  if (limit?.code === "rate_limited") return { conversation, waitMs: RATE_LIMIT_POLL_MS };
  if (limit) return failWith(limit.message);

  const startedAt = ctx.now();
  const call = await judge.client.ask(simulator, askUser(simulator, user, conversation.said));
  await recordBill(ctx.db, provider.id, startedAt, { ...toAttemptRecord(call, false), purpose: "simulation" });
  return takeCall(conversation, call, judge.settings.max_attempts, Math.random());
}
