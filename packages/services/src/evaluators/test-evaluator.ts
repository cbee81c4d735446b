import {
  evaluatorDefinitionSchema,
  type JudgeDefinition,
  type RuleDefinition,
} from "@crivo/core/evaluators/definition";
import { type Scores, scoreSchema } from "@crivo/core/evaluators/measure";
import { SAMPLE_EXECUTION } from "@crivo/core/evaluators/sample-execution";
import type { Execution } from "@crivo/core/executions/execution";
import { createGrader } from "@crivo/core/rules/grade";
import { nameSchema } from "@crivo/core/values/text";
import { renderPrompt } from "@crivo/judges/prompts/render-prompt";
import { v7 as uuid } from "uuid";
import { z } from "zod";
import { authorize } from "../access/actor.ts";
import type { Context } from "../context.ts";
import { allOf, sql } from "../database/sql.ts";
import { invalidField } from "../errors.ts";
import { attemptRecordSchema, promptRecordSchema, toAttemptRecord } from "../judging/attempt-record.ts";
import { applyRules } from "../judging/grade-queued.ts";
import { findUnpricedModel, type Judge, openJudge, type Problem } from "../judging/open-judge.ts";
import { readBudget, readLastMinutesStarts } from "../providers/read-usage.ts";
import { defineUseCase } from "../use-case.ts";
import { refuseUnusable } from "./check-definition.ts";
import { executionsOf, loadRecentExecutions } from "./recent-executions.ts";

const testRunView = z.object({
  /** Null when the built-in sample was judged. */
  execution_id: z.string().nullable(),
  status: z.enum(["scored", "abstained", "error"]),
  scores: z.record(z.string(), scoreSchema.nullable()).nullable(),
  rationale: z.string().nullable(),
  error: z.object({ code: z.string(), message: z.string() }).nullable(),
  prompt: promptRecordSchema.nullable(),
  /** Null when no call was made. */
  attempt: attemptRecordSchema.nullable(),
});
type Outcome = Omit<z.output<typeof testRunView>, "execution_id">;

export const testEvaluator = defineUseCase({
  summary: "Judge one execution with any definition. A judge makes one paid call. It makes no evaluation and no alert",
  permission: "configure",
  input: z.strictObject({
    definition: evaluatorDefinitionSchema,
    execution_id: nameSchema.optional().describe("Left out: the newest execution, or a sample if there is none."),
    agents: z.array(nameSchema).min(1).max(1000).optional().describe("Whose newest execution to take."),
  }),
  output: testRunView,
  async run(ctx, { definition, execution_id, agents }) {
    // The answer quotes the execution.
    authorize(ctx.actor, "read");
    refuseUnusable(definition, "definition.");
    if (definition.kind === "pairwise")
      throw invalidField("definition.kind", "a pairwise evaluator needs two executions");

    const where = allOf(
      await executionsOf(ctx, execution_id ? undefined : agents),
      execution_id ? sql`x.external_id = ${execution_id}` : sql`x.experiment_id IS NULL`,
    );
    const [execution] = await loadRecentExecutions(ctx, where, 1);
    if (execution_id && !execution) throw invalidField("execution_id", `there is no execution "${execution_id}"`);
    const subject = execution ?? SAMPLE_EXECUTION;
    const outcome =
      definition.kind === "rule" ? tryRules(ctx, definition, subject) : askJudge(ctx, definition, subject);
    return { execution_id: execution?.id ?? null, ...(await outcome) };
  },
});

async function tryRules(ctx: Context, { rules }: RuleDefinition, execution: Execution): Promise<Outcome> {
  const verdict = await applyRules(ctx, createGrader(rules), execution);
  const blank = { scores: null, rationale: null, error: null, prompt: null, attempt: null };
  if (verdict.kind === "error")
    return { ...blank, status: "error", error: { code: verdict.code, message: verdict.message } };
  return { ...blank, status: statusOf(verdict.scores), scores: verdict.scores, rationale: verdict.rationale };
}

function statusOf(scores: Scores): Outcome["status"] {
  return Object.values(scores).every((score) => score === null) ? "abstained" : "scored";
}

async function askJudge(ctx: Context, definition: JudgeDefinition, execution: Execution): Promise<Outcome> {
  const provider = await ctx.db.provider.findFirst({ where: { org_id: ctx.orgId, name: definition.provider } });
  if (!provider) throw invalidField("definition.provider", `there is no provider "${definition.provider}"`);

  const rendered = renderPrompt(definition, execution);
  const prompt = rendered.ok ? rendered.prompt : null;
  const failed = ({ code, message }: Problem, attempt: Outcome["attempt"] = null): Outcome => ({
    status: "error",
    scores: null,
    rationale: null,
    error: { code, message },
    prompt,
    attempt,
  });
  if (!rendered.ok) return failed(rendered);
  const judge = openJudge(ctx, provider);
  if (!judge.client) return failed(judge.problem);
  const obstacle = findUnpricedModel(judge, definition.model) ?? (await findLimitReached(ctx, judge));
  if (obstacle) return failed(obstacle);

  const started_at = ctx.now();
  const call = await judge.client.call(definition, rendered.prompt.messages);
  const attempt = toAttemptRecord(call, false);
  // Only the bill is kept: the reply may quote the execution, and nothing would ever erase it here.
  const record = JSON.stringify({ ...attempt, raw_verdict: null });
  await ctx.db.attempt.create({
    data: { id: uuid(), provider_id: provider.id, started_at, cost_usd: call.costUsd, record },
  });
  if (call.outcome.kind !== "verdict") return failed(call.outcome, attempt);

  const { scores, rationale } = call.outcome.verdict;
  return { status: statusOf(scores), scores, rationale, error: null, prompt, attempt };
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
