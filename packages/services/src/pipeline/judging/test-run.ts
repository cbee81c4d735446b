import type { JudgeDefinition, RuleDefinition } from "@crivo/core/evaluators/definition";
import { scoreSchema } from "@crivo/core/evaluators/measure";
import type { Execution } from "@crivo/core/executions/execution";
import { summedUpErrorSchema, withSummary } from "@crivo/core/wording/stored-errors";
import { openRules } from "@crivo/judges/open-rules";
import { z } from "zod";
import type { Context } from "#platform/use-cases/context";
import { attemptRecordSchema, promptRecordSchema } from "#records/evaluations/attempt-record";
import { readRecollection } from "#records/memories/read-recollection";
import { statusOf } from "./judge-once.ts";
import type { Problem } from "./open-judge.ts";
import { renderForJudge } from "./render-for-judge.ts";
import { loadTestedProvider, makeTestCall } from "./test-call.ts";

export const testRunView = z.object({
  /** Null when the built-in sample was judged. */
  execution_id: z.string().nullable(),
  status: z.enum(["scored", "abstained", "error"]),
  scores: z.record(z.string(), scoreSchema.nullable()).nullable(),
  rationale: z.string().nullable(),
  error: summedUpErrorSchema.nullable(),
  prompt: promptRecordSchema.nullable(),
  /** Null when no call was made. */
  attempt: attemptRecordSchema.nullable(),
});
export type TestRun = Omit<z.output<typeof testRunView>, "execution_id">;

export async function testRules(ctx: Context, definition: RuleDefinition, execution: Execution): Promise<TestRun> {
  const verdict = await openRules(definition, ctx.fetch)(execution, false);
  if (verdict.kind === "error") return failedWith(verdict);
  const { scores, rationale } = verdict;
  return { status: statusOf(scores), scores, rationale, error: null, prompt: null, attempt: null };
}

function failedWith({ code, message }: Problem): TestRun {
  const error = withSummary({ code, message });
  return { status: "error", scores: null, rationale: null, error, prompt: null, attempt: null };
}

export async function testJudge(ctx: Context, definition: JudgeDefinition, execution: Execution): Promise<TestRun> {
  const provider = await loadTestedProvider(ctx, definition.provider);
  const rendered = await renderForJudge(ctx, { orgId: ctx.orgId, evaluationId: null }, definition, execution);
  const recollection = rendered.kind === "prompt" && rendered.prompt.recollection;
  const seen = definition.memory && recollection ? await readRecollection(ctx, definition.memory, recollection) : null;
  const prompt = rendered.kind === "prompt" && !seen?.withheld_episodes ? rendered.prompt : null;
  if (rendered.kind !== "prompt") return { ...failedWith(rendered), prompt };
  const call = await makeTestCall(ctx, provider, definition, rendered.prompt.messages);
  if ("problem" in call) return { ...failedWith(call.problem), prompt, attempt: call.attempt };

  const { scores, rationale } = call.verdict;
  return { status: statusOf(scores), scores, rationale, error: null, prompt, attempt: call.attempt };
}
