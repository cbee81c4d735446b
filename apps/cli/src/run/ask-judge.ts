import { setTimeout as sleep } from "node:timers/promises";
import type { Contents } from "@crivo/core/attachments/detach";
import { planRetry } from "@crivo/core/evaluations/plan-retry";
import type { JudgeDefinition } from "@crivo/core/evaluators/definition";
import type { ProviderEntry } from "@crivo/core/governance/governance-file";
import { createJudgeClient } from "@crivo/judges/providers/create-judge-client";
import type { JudgeVerdict, PromptMessage } from "@crivo/judges/types";
import {
  type AttemptRecord,
  lastReplyIn,
  toAttemptRecord,
  totalCostOf,
} from "@crivo/services/records/evaluations/attempt-record";

type Evidence = {
  rendered_prompt: PromptMessage[];
  raw_verdict: string | null;
  reasoning: string | null;
  cost_usd: string | null;
  attempts: AttemptRecord[];
};
type Answer = { evidence: Evidence } & ({ verdict: JudgeVerdict } | { error: string });

/** Calls until there is a verdict, or the retries are used up. */
export type AskJudge = (messages: PromptMessage[], stop: AbortSignal, contents: Contents) => Promise<Answer>;

export function connectJudge(
  definition: JudgeDefinition,
  { name: _name, api_key, ...settings }: ProviderEntry,
): AskJudge {
  const client = createJudgeClient({ settings, apiKey: api_key || null, fetch });
  return async (messages, stop, contents) => {
    const attempts: AttemptRecord[] = [];
    const failures = { transient: 0, invalid: 0, permanent: 0 };
    const evidence = (): Evidence => ({
      rendered_prompt: messages,
      ...lastReplyIn(attempts),
      cost_usd: totalCostOf(attempts),
      attempts,
    });
    try {
      for (;;) {
        const call = await client.call(definition, messages, stop, contents);
        attempts.push(toAttemptRecord(call, false));
        const { outcome } = call;
        if (outcome.kind === "verdict") return { verdict: outcome.verdict, evidence: evidence() };
        failures[outcome.kind]++;
        const plan = planRetry(outcome, failures, settings.max_attempts, Math.random());
        if (plan.kind === "give_up") return { error: outcome.message, evidence: evidence() };
        await sleep(plan.delayMs, undefined, { signal: stop });
      }
    } catch (error) {
      // The agent's run is paid for, so it is kept, to be judged next time.
      if (stop.aborted) return { error: "Stopped before the judge answered.", evidence: evidence() };
      throw error;
    }
  };
}
