import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { can } from "@crivo/core/evaluators/kinds";
import type { Execution } from "@crivo/core/executions/execution";
import { digestOf } from "@crivo/core/values/digest";
import { Decimal } from "decimal.js";
import { z } from "zod";
import { runnerOf } from "#pipeline/judging/kinds";
import type { Context } from "#platform/use-cases/context";
import { guessCost, guessTokens, loadJudgePrices, VERDICT_TOKENS } from "./guess-cost.ts";

export const costEstimateSchema = z.object({
  /** Null when it can't be known; `cost_basis` says why. */
  estimated_cost_usd: z.string().nullable(),
  cost_basis: z.enum(["measured", "prompt_length", "unpriced", "no_prompt", "free"]),
});
export type CostEstimate = z.output<typeof costEstimateSchema>;

const MEASURED = { least: 5, most: 200 };

/** What `count` judgments would cost: by what this definition has cost so far, else by its prompts for `examples`. */
export async function estimateCost(
  ctx: Context,
  definition: EvaluatorDefinition,
  examples: Execution[],
  count: number,
): Promise<CostEstimate> {
  if (!can(definition, "callModel")) return { estimated_cost_usd: "0", cost_basis: "free" };
  const fromMeanOf = (costs: Decimal.Value[], cost_basis: CostEstimate["cost_basis"]): CostEstimate => ({
    estimated_cost_usd: Decimal.sum(...costs)
      .div(costs.length)
      .times(count)
      .toSignificantDigits(3)
      .toFixed(),
    cost_basis,
  });
  const measured = await readRecentCosts(ctx, definition);
  if (measured.length >= MEASURED.least) return fromMeanOf(measured, "measured");

  const prices = await loadJudgePrices(ctx, definition);
  if (!prices) return { estimated_cost_usd: null, cost_basis: "unpriced" };
  const prompts = await runnerOf(definition).renderExamples(ctx, definition, examples);
  const costs = prompts.map(({ messages }) =>
    Decimal.sum(...prices.map((one) => guessCost(guessTokens(messages), VERDICT_TOKENS, one))),
  );
  return costs.length > 0 ? fromMeanOf(costs, "prompt_length") : { estimated_cost_usd: null, cost_basis: "no_prompt" };
}

async function readRecentCosts({ db, orgId }: Context, definition: EvaluatorDefinition): Promise<string[]> {
  const version = await db.evaluatorVersion.findFirst({
    where: { digest: digestOf(definition), evaluator: { org_id: orgId } },
    orderBy: { id: "desc" },
  });
  if (!version) return [];
  const recent = await db.evaluation.findMany({
    where: {
      evaluator_id: version.evaluator_id,
      evaluator_version_id: version.id,
      status: { in: ["scored", "abstained"] },
      cost_is_unknown: false,
    },
    select: { known_cost_usd: true },
    orderBy: { id: "desc" },
    take: MEASURED.most,
  });
  return recent.map(({ known_cost_usd }) => known_cost_usd.toFixed());
}
