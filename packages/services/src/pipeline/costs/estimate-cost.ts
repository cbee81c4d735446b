import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import type { Execution } from "@crivo/core/executions/execution";
import { digestOf } from "@crivo/core/values/digest";
import { renderWithMemory } from "@crivo/judges/memory/render-with-memory";
import { renderPrompt } from "@crivo/judges/prompts/render-prompt";
import { Decimal } from "decimal.js";
import { z } from "zod";
import type { Context } from "#platform/use-cases/context";
import { openMemoryIndex } from "#records/memories/open-index";
import { guessCost, guessTokens, loadPrices, VERDICT_TOKENS } from "./guess-cost.ts";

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
  if (definition.kind === "rule") return { estimated_cost_usd: "0", cost_basis: "free" };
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

  const prices = await loadPrices(ctx, definition);
  if (!prices) return { estimated_cost_usd: null, cost_basis: "unpriced" };
  if (definition.kind === "pairwise") return { estimated_cost_usd: null, cost_basis: "no_prompt" };
  const memory = definition.memory ? await openMemoryIndex(ctx.db, ctx.orgId, definition.memory) : null;
  // Any remembered cases will do for the prompt's length, so no embedding is paid for.
  const anyVector = memory?.dimensions ? new Float32Array(memory.dimensions).fill(1) : null;
  const costs = examples.flatMap((execution) => {
    const rendered = memory
      ? renderWithMemory(definition, execution, memory.recall(execution, anyVector))
      : renderPrompt(definition, execution);
    return rendered.ok ? [guessCost(guessTokens(rendered.prompt.messages), VERDICT_TOKENS, prices)] : [];
  });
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
