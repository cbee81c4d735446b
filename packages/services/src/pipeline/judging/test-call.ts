import type { JudgeDefinition } from "@crivo/core/evaluators/definition";
import { unitOf } from "@crivo/core/evaluators/unit";
import type { JudgeVerdict, PromptMessage } from "@crivo/judges/types";
import type { Provider } from "#generated/client";
import { invalidField } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { loadForPrompt } from "#records/attachments/load-attachments";
import { type AttemptRecord, toAttemptRecord } from "#records/evaluations/attempt-record";
import { findLimitReached, recordBill } from "./direct-calls.ts";
import { findUnpricedModel, openJudge, type Problem } from "./open-judge.ts";

type TestCall = { attempt: AttemptRecord; verdict: JudgeVerdict } | { attempt: AttemptRecord | null; problem: Problem };

export async function loadTestedProvider(
  { db, orgId }: Context,
  name: string,
  field: string = "provider",
): Promise<Provider> {
  const provider = await db.provider.findFirst({ where: { org_id: orgId, name } });
  if (!provider) throw invalidField(`definition.${field}`, "issue.no_provider", { name });
  return provider;
}

/** One paid call outside the provider's queue, within its budget and its limit per minute. It is not retried. */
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

  const contents = await loadForPrompt(ctx.db, ctx.orgId, messages, unitOf(definition));
  const started_at = ctx.now();
  const call = await judge.client.call(definition, messages, undefined, contents);
  const attempt = toAttemptRecord(call, false);
  await recordBill(ctx.db, provider.id, started_at, attempt);
  const { outcome } = call;
  return outcome.kind === "verdict" ? { attempt, verdict: outcome.verdict } : { attempt, problem: outcome };
}
