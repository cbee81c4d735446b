import type { JudgeDefinition } from "@crivo/core/evaluators/definition";
import type { JudgeVerdict, PromptMessage } from "@crivo/judges/types";
import { v7 as uuid } from "uuid";
import type { Context } from "../context.ts";
import { invalidField } from "../errors.ts";
import type { Provider } from "../generated/client.ts";
import { type AttemptRecord, toAttemptRecord } from "../judging/attempt-record.ts";
import { findUnpricedModel, type Judge, openJudge, type Problem } from "../judging/open-judge.ts";
import { readBudget, readLastMinutesStarts } from "../providers/read-usage.ts";

type TestCall = { attempt: AttemptRecord; verdict: JudgeVerdict } | { attempt: AttemptRecord | null; problem: Problem };

export async function loadTestedProvider({ db, orgId }: Context, name: string): Promise<Provider> {
  const provider = await db.provider.findFirst({ where: { org_id: orgId, name } });
  if (!provider) throw invalidField("definition.provider", `there is no provider "${name}"`);
  return provider;
}

/** One paid call outside the provider's line, within its budget and its limit per minute. It is not retried. */
export async function makeTestCall(
  ctx: Context,
  provider: Provider,
  definition: JudgeDefinition,
  messages: PromptMessage[],
): Promise<TestCall> {
  const judge = openJudge(ctx, provider);
  if (!judge.client) return { attempt: null, problem: judge.problem };
  const problem = findUnpricedModel(judge, definition.model) ?? (await findLimitReached(ctx, judge));
  if (problem) return { attempt: null, problem };

  const started_at = ctx.now();
  const call = await judge.client.call(definition, messages);
  const attempt = toAttemptRecord(call, false);
  // Only the bill is kept: the reply may quote the execution, and nothing would ever erase it here.
  const record = JSON.stringify({ ...attempt, raw_verdict: null });
  await ctx.db.attempt.create({
    data: { id: uuid(), provider_id: provider.id, started_at, cost_usd: call.costUsd, record },
  });
  const { outcome } = call;
  return outcome.kind === "verdict" ? { attempt, verdict: outcome.verdict } : { attempt, problem: outcome };
}

async function findLimitReached(ctx: Context, { provider, settings }: Judge): Promise<Problem | undefined> {
  if ((await readBudget(ctx, provider))?.is_spent) {
    const message = `The daily budget of provider "${provider.name}" is spent. Raise it, or wait for midnight in UTC.`;
    return { code: "budget_spent", message };
  }
  const limit = settings.requests_per_minute;
  if (limit === undefined || (await readLastMinutesStarts(ctx, provider.id)).length < limit) return undefined;
  return {
    code: "rate_limited",
    message: `Provider "${provider.name}" is at its limit per minute. Try again shortly.`,
  };
}
