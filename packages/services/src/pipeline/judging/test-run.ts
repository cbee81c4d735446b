import type { JudgeDefinition, RuleDefinition } from "@crivo/core/evaluators/definition";
import { scoreSchema } from "@crivo/core/evaluators/measure";
import type { Execution } from "@crivo/core/executions/execution";
import { hasPanel, modelsOf, type PanelDefinition } from "@crivo/core/panels/members";
import { summedUpErrorSchema, withSummary } from "@crivo/core/wording/stored-errors";
import { openRules } from "@crivo/judges/open-rules";
import { answerOfPanel, askPanel } from "@crivo/judges/panel/ask-panel";
import type { PromptMessage } from "@crivo/judges/types";
import { z } from "zod";
import type { Context } from "#platform/use-cases/context";
import {
  type AttemptRecord,
  attemptRecordSchema,
  promptRecordSchema,
  totalCostOf,
} from "#records/evaluations/attempt-record";
import { toVoteViews, voteView } from "#records/evaluations/vote-view";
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
  /** Null when no call was made, and for a panel. */
  attempt: attemptRecordSchema.nullable(),
  panel: z
    .object({
      votes: z.array(voteView),
      split: z.boolean(),
      attempts: z.array(attemptRecordSchema),
      cost_usd: z.string().nullable().describe("Of all members; null if that of any call is unknown."),
    })
    .optional()
    .describe("Of a panel that was asked."),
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
  // Before anything is paid for.
  for (const other of modelsOf(definition).slice(1)) await loadTestedProvider(ctx, other.provider, other.field);
  const rendered = await renderForJudge(ctx, { orgId: ctx.orgId, evaluationId: null }, definition, execution);
  const recollection = rendered.kind === "prompt" && rendered.prompt.recollection;
  const seen = definition.memory && recollection ? await readRecollection(ctx, definition.memory, recollection) : null;
  const prompt = rendered.kind === "prompt" && !seen?.withheld_episodes ? rendered.prompt : null;
  if (rendered.kind !== "prompt") return { ...failedWith(rendered), prompt };
  if (hasPanel(definition)) return { ...(await testPanel(ctx, definition, rendered.prompt.messages)), prompt };
  const call = await makeTestCall(ctx, provider, definition, rendered.prompt.messages);
  if ("problem" in call) return { ...failedWith(call.problem), prompt, attempt: call.attempt };

  const { scores, rationale } = call.verdict;
  return { status: statusOf(scores), scores, rationale, error: null, prompt, attempt: call.attempt };
}

async function testPanel(ctx: Context, definition: PanelDefinition, messages: PromptMessage[]): Promise<TestRun> {
  const attempts: AttemptRecord[] = [];
  const heard = await askPanel(definition, async (judge, member) => {
    const call = await makeTestCall(ctx, await loadTestedProvider(ctx, judge.provider), judge, messages);
    if (call.attempt) attempts.push({ ...call.attempt, member });
    return { ...call, answeringModel: call.attempt?.answering_model };
  });
  const votes = toVoteViews(definition, heard.votes, attempts);
  const panel = { votes, split: heard.end.split, attempts, cost_usd: totalCostOf(attempts) };
  const answer = answerOfPanel(definition, heard, attempts);
  if ("problem" in answer) return { ...failedWith(answer.problem), panel };
  const { scores, rationale } = answer.verdict;
  return { status: statusOf(scores), scores, rationale, error: null, prompt: null, attempt: null, panel };
}
