import { setTimeout as sleep } from "node:timers/promises";
import { planRetry } from "@crivo/core/evaluations/plan-retry";
import type { JudgeDefinition } from "@crivo/core/evaluators/definition";
import { unitOf } from "@crivo/core/evaluators/unit";
import type { EmbeddingSettings } from "@crivo/core/memory/memory";
import { hasPanel } from "@crivo/core/panels/members";
import { withoutQuotes } from "@crivo/core/privacy/without-quotes";
import { phrase } from "@crivo/core/wording/phrase";
import { summaryOf } from "@crivo/core/wording/stored-errors";
import type { Ask } from "@crivo/judges/memory/distil";
import type { Embed } from "@crivo/judges/memory/embed-episodes";
import { answerOfPanel, askPanel } from "@crivo/judges/panel/ask-panel";
import { sumCosts } from "@crivo/judges/prices/compute-cost";
import type {
  Answer,
  ChatModel,
  JudgeCall,
  JudgeClient,
  JudgeVerdict,
  ModelCall,
  PromptMessage,
} from "@crivo/judges/types";
import { findLimitReached, recordBill } from "#pipeline/judging/direct-calls";
import { findUnpricedModel, openJudge, type Problem } from "#pipeline/judging/open-judge";
import { ServiceError, serviceError } from "#platform/errors";
import type { Services } from "#platform/use-cases/context";
import { loadForPrompt } from "#records/attachments/load-attachments";
import { type AttemptRecord, toAttemptRecord } from "#records/evaluations/attempt-record";

/** Each throws a `ServiceError` that names the cause when the job can't go on, as when the budget is spent. */
export type ModelCalls = {
  /** For `distilGuidelines`. A judge's definition will do as the model. */
  askWith(model: ChatModel & { provider: string }): Ask;
  /** For `embedEpisodes`. */
  embedWith(model: EmbeddingSettings): Embed;
  /** A failure of this one judgment is returned, not thrown. */
  judge(
    definition: JudgeDefinition,
    messages: PromptMessage[],
  ): Promise<{ verdict: JudgeVerdict } | { problem: Problem }>;
  /** So far. The cost is null if that of any call is unknown. */
  spent(): { calls: number; cost_usd: string | null };
};

const RATE_LIMIT_POLL_MS = 2000;

/** The calls of one background job: retried, counted as spend, and held to each provider's budget and limit per minute. */
export function openModelCalls(services: Services, orgId: string, signal?: AbortSignal): ModelCalls {
  const costs: (string | null)[] = [];

  async function callWithRetries<Call extends JudgeCall | ModelCall<unknown>>(
    { provider: name, model }: { provider: string; model: string },
    purpose: AttemptRecord["purpose"],
    send: (client: JudgeClient) => Promise<Call>,
  ): Promise<Call["outcome"]> {
    const failures = { transient: 0, invalid: 0, permanent: 0 };
    while (true) {
      // Read each time, so that a changed key or budget holds at once.
      const provider = await services.db.provider.findFirst({ where: { org_id: orgId, name } });
      if (!provider) throw serviceError("provider_missing", { name });
      const judge = openJudge(services, provider);
      if (!judge.client) throw unusable(judge.problem);
      const limit = findUnpricedModel(judge, model) ?? (await findLimitReached(services, judge));
      if (limit?.code === "rate_limited") {
        await sleep(RATE_LIMIT_POLL_MS, undefined, { signal });
        continue;
      }
      if (limit) throw unusable(limit);

      const startedAt = services.now();
      const call = await send(judge.client);
      costs.push(call.costUsd);
      await recordBill(services.db, provider.id, startedAt, { ...toAttemptRecord(call, false), purpose });
      const { outcome } = call;
      if (outcome.kind === "verdict" || outcome.kind === "answer") return outcome;
      failures[outcome.kind]++;
      const plan = planRetry(outcome, failures, judge.settings.max_attempts, Math.random());
      if (plan.kind === "give_up") return outcome;
      await sleep(plan.delayMs, undefined, { signal });
    }
  }

  return {
    askWith: (model) => async (question) =>
      answerOrThrow(
        "distillation",
        await callWithRetries(model, "distillation", (client) => client.ask(model, question, signal)),
      ),
    embedWith: (model) => async (texts) =>
      answerOrThrow(
        "embedding",
        await callWithRetries(model, "embedding", (client) => client.embed(model, texts, signal)),
      ),
    async judge(definition, messages) {
      const contents = await loadForPrompt(services.db, orgId, messages, unitOf(definition));
      const ask = async (judge: JudgeDefinition): ReturnType<ModelCalls["judge"]> => {
        const outcome = await callWithRetries(judge, undefined, (client) =>
          client.call(judge, messages, signal, contents),
        );
        return outcome.kind === "verdict"
          ? { verdict: outcome.verdict }
          : { problem: { code: outcome.code, message: withoutQuotes(outcome) } };
      };
      return hasPanel(definition) ? answerOfPanel(definition, await askPanel(definition, ask), []) : ask(definition);
    },
    spent: () => ({ calls: costs.length, cost_usd: costs.every((cost) => cost !== null) ? sumCosts(costs) : null }),
  };
}

function answerOrThrow<Value>(step: "distillation" | "embedding", answer: Answer<Value>): Value {
  if (answer.kind === "answer") return answer.value;
  const why = phrase("model_failed", { step, cause: withoutQuotes(answer), summary: summaryOf(answer.code) });
  throw new ServiceError(why, [], answer.code);
}

function unusable({ code, message }: { code: string; message: string }): ServiceError {
  return new ServiceError(phrase("judge_unusable", { cause: message, summary: summaryOf(code) }), [], code);
}
