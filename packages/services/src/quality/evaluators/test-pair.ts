import { pairwiseDefinitionSchema } from "@crivo/core/evaluators/definition";
import { SAMPLE_PAIR } from "@crivo/core/evaluators/sample-execution";
import { WINNERS } from "@crivo/core/evaluators/winner";
import { hasWholeAnswer } from "@crivo/core/executions/crash";
import type { Execution } from "@crivo/core/executions/execution";
import { ORDERS, type OrderWinners, winnerOfBoth } from "@crivo/core/pairwise/orders";
import { idSchema } from "@crivo/core/values/text";
import { summedUpErrorSchema, withSummary } from "@crivo/core/wording/stored-errors";
import { judgeOfOneOrder, toOrderVerdict } from "@crivo/judges/pairwise/pair-verdict";
import { renderPair } from "@crivo/judges/pairwise/render-pair";
import { z } from "zod";
import { orderView, toOrderViews } from "#pipeline/evaluations/order-view";
import { inOrder } from "#pipeline/judging/judge-pair-once";
import type { Problem } from "#pipeline/judging/open-judge";
import { loadTestedProvider, makeTestCall } from "#pipeline/judging/test-call";
import { invalidField } from "#platform/errors";
import { authorize } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { type AttemptRecord, totalCostOf } from "#records/evaluations/attempt-record";
import { refuseUnusable } from "#records/evaluators/refuse-unable";
import { loadNamedExecution } from "#records/executions/read-payloads";

export const testPair = defineUseCase({
  summary: "Compare two executions with a pairwise definition, in two paid calls. It makes no evaluation",
  permission: "configure",
  input: z.strictObject({
    definition: pairwiseDefinitionSchema,
    baseline_execution_id: idSchema.optional().describe("Leave both ids out to compare a built-in sample."),
    candidate_execution_id: idSchema.optional(),
  }),
  output: z.object({
    status: z.enum(["scored", "error"]),
    winner: z.enum(WINNERS).nullable(),
    error: summedUpErrorSchema.nullable(),
    orders: z.array(orderView),
    cost_usd: z.string().nullable(),
  }),
  async run(ctx, { definition, baseline_execution_id, candidate_execution_id }) {
    // The answer quotes the executions.
    authorize(ctx.actor, "read");
    refuseUnusable(definition, "definition.");
    const provider = await loadTestedProvider(ctx, definition.provider);
    const pair =
      baseline_execution_id || candidate_execution_id
        ? {
            baseline: await loadContender(ctx, "baseline_execution_id", baseline_execution_id),
            candidate: await loadContender(ctx, "candidate_execution_id", candidate_execution_id),
          }
        : SAMPLE_PAIR;

    const rendered = renderPair(definition, pair);
    const winners: OrderWinners = {};
    const attempts: AttemptRecord[] = [];
    let error: Problem | null = rendered.ok ? null : { code: rendered.code, message: rendered.message };
    for (const order of ORDERS) {
      if (!rendered.ok || error) break;
      const call = await makeTestCall(ctx, provider, judgeOfOneOrder(definition), rendered.prompts[order].messages);
      if (call.attempt) attempts.push({ ...call.attempt, order });
      if ("problem" in call) error = inOrder(order, call.problem);
      else winners[order] = toOrderVerdict(order, call.verdict).winner;
    }
    return {
      status: error ? ("error" as const) : ("scored" as const),
      winner: winnerOfBoth(winners) ?? null,
      error: error && withSummary(error),
      orders: toOrderViews(winners, rendered.ok ? rendered.prompts : null, attempts),
      cost_usd: totalCostOf(attempts),
    };
  },
});

async function loadContender(ctx: Context, field: string, id: string | undefined): Promise<Execution> {
  if (!id) throw invalidField(field, "issue.half_pair");
  const execution = await loadNamedExecution(ctx, field, id);
  if (!hasWholeAnswer(execution)) throw invalidField(field, "issue.unpairable", { id });
  return execution;
}
