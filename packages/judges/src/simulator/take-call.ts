import { planRetry } from "@crivo/core/evaluations/plan-retry";
import type { Conversation, UserMove } from "@crivo/core/experiments/converse";
import { withoutQuotes } from "@crivo/core/privacy/without-quotes";
import { sumCosts } from "../prices/compute-cost.ts";
import type { ModelCall } from "../types.ts";

/** The conversation after one call of the simulator, which is retried as a judge's is. `jitter` is in [0, 1). */
export function takeCall(
  { failures: earlier, ...before }: Conversation,
  { outcome, costUsd }: ModelCall<UserMove>,
  maxAttempts: number,
  jitter: number,
): { conversation: Conversation; waitMs: number } {
  const { calls, cost_usd: spent } = before.simulator;
  const cost_usd = spent === null || costUsd === null ? null : sumCosts([spent, costUsd]);
  const charged = { ...before, simulator: { calls: calls + 1, cost_usd } };
  if (outcome.kind === "answer") return { conversation: { ...charged, move: outcome.value }, waitMs: 0 };

  const failures = { transient: 0, invalid: 0, permanent: 0, ...earlier };
  failures[outcome.kind]++;
  const plan = planRetry(outcome, failures, maxAttempts, jitter);
  if (plan.kind === "again") return { conversation: { ...charged, failures }, waitMs: plan.delayMs };
  // A provider's words may quote the prompt, and so the facts that the agent's runner must not learn.
  return { conversation: { ...charged, error: withoutQuotes(outcome) }, waitMs: 0 };
}
