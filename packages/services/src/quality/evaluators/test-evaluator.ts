import {
  evaluatorDefinitionSchema,
  type JudgeDefinition,
  type RuleDefinition,
} from "@crivo/core/evaluators/definition";
import { type Scores, scoreSchema } from "@crivo/core/evaluators/measure";
import { SAMPLE_EXECUTION } from "@crivo/core/evaluators/sample-execution";
import type { Execution } from "@crivo/core/executions/execution";
import { createGrader } from "@crivo/core/rules/grade";
import { idSchema, nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { applyRules } from "#pipeline/judging/grade-queued";
import type { Problem } from "#pipeline/judging/open-judge";
import { renderForJudge } from "#pipeline/judging/render-for-judge";
import { allOf, sql } from "#platform/database/sql";
import { invalidField } from "#platform/errors";
import { authorize } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { attemptRecordSchema, promptRecordSchema } from "#records/evaluations/attempt-record";
import { refuseUnusable } from "#records/evaluators/check-definition";
import { loadRecentExecutions } from "#records/executions/recent-executions";
import { executionsOf } from "#records/executions/visible-executions";
import { readRecollection } from "#records/memories/read-recollection";
import { refuseErased } from "#records/privacy/erased";
import { loadTestedProvider, makeTestCall } from "./test-call.ts";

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
    execution_id: idSchema.optional().describe("Left out: the newest execution, or a sample if there is none."),
    agents: z.array(nameSchema).min(1).max(1000).optional().describe("Whose newest execution to take."),
  }),
  output: testRunView,
  async run(ctx, { definition, execution_id, agents }) {
    // The answer quotes the execution.
    authorize(ctx.actor, "read");
    refuseUnusable(definition, "definition.");
    if (definition.kind === "pairwise")
      throw invalidField(
        "definition.kind",
        "a pairwise evaluator needs two executions: use POST /evaluators/test-pair",
      );

    const where = allOf(
      await executionsOf(ctx, execution_id ? undefined : agents),
      execution_id ? sql`x.external_id = ${execution_id}` : sql`x.experiment_id IS NULL`,
    );
    const [execution] = await loadRecentExecutions(ctx, where, 1);
    if (execution_id && !execution) await refuseErased(ctx.db, where, execution_id);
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
  const provider = await loadTestedProvider(ctx, definition.provider);
  const rendered = await renderForJudge(ctx, { orgId: ctx.orgId, evaluationId: null }, definition, execution);
  const recollection = rendered.kind === "prompt" && rendered.prompt.recollection;
  const seen = definition.memory && recollection ? await readRecollection(ctx, definition.memory, recollection) : null;
  const prompt = rendered.kind === "prompt" && !seen?.withheld_episodes ? rendered.prompt : null;
  const failed = ({ code, message }: Problem, attempt: Outcome["attempt"] = null): Outcome => ({
    status: "error",
    scores: null,
    rationale: null,
    error: { code, message },
    prompt,
    attempt,
  });
  if (rendered.kind !== "prompt") return failed(rendered);
  const call = await makeTestCall(ctx, provider, definition, rendered.prompt.messages);
  if ("problem" in call) return failed(call.problem, call.attempt);

  const { scores, rationale } = call.verdict;
  return { status: statusOf(scores), scores, rationale, error: null, prompt, attempt: call.attempt };
}
