import { sum } from "@crivo/core/statistics/sum";
import { ARMS } from "@crivo/core/study/result";
import { askForGuidelines, planBatches } from "@crivo/judges/memory/distil";
import { indexMemory } from "@crivo/judges/memory/recall";
import { foldsOf, renderArm } from "@crivo/judges/study/cross-validate";
import { Decimal } from "decimal.js";
import type { CostEstimate } from "#pipeline/costs/estimate-cost";
import { GUIDELINES_TOKENS, guessCost, guessTokens, loadPrices, VERDICT_TOKENS } from "#pipeline/costs/guess-cost";
import type { Context } from "#platform/use-cases/context";
import { loadMemoryOutline } from "#records/memories/load-memory";
import { loadExecutionOf, type VersionPlan } from "./load-plan.ts";

const SAMPLED_CASES = 20;

/** By the length of some of its prompts. The version's guidelines stand in for those that the folds will distil. */
export async function estimateStudy(ctx: Context, plan: VersionPlan, judgments: number): Promise<CostEstimate> {
  const { definition, settings, cases } = plan;
  const { db, orgId } = ctx;
  const [ofJudge, ofDistiller] = [await loadPrices(ctx, definition), await loadPrices(ctx, plan.distiller)];
  if (!ofJudge || !ofDistiller) return { estimated_cost_usd: null, cost_basis: "unpriced" };

  const { guidelines } = await loadMemoryOutline(db, orgId, definition.memory as string);
  const stride = Math.ceil(cases.length / SAMPLED_CASES);
  const sample = cases.filter((_, at) => at % stride === 0);
  const index = await indexMemory({ settings, guidelines, episodes: sample.flatMap(({ episodes }) => episodes) });
  const lengths: number[] = [];
  for (const subject of sample) {
    const execution = await loadExecutionOf(db, subject);
    const prompts = execution ? ARMS.map((arm) => renderArm(definition, index, arm, subject)(execution)) : [];
    lengths.push(...prompts.flatMap((rendered) => (rendered.ok ? guessTokens(rendered.prompt.messages) : [])));
  }
  if (lengths.length === 0) return { estimated_cost_usd: null, cost_basis: "no_prompt" };

  const distillations = foldsOf(plan)
    .flatMap(({ training }) => planBatches({ definition, episodes: training.flatMap(({ episodes }) => episodes) }))
    .map((batch) => guessTokens(askForGuidelines(definition, batch, guidelines).messages));
  const cost = Decimal.sum(
    guessCost((judgments * sum(lengths)) / lengths.length, judgments * VERDICT_TOKENS, ofJudge),
    guessCost(sum(distillations), distillations.length * GUIDELINES_TOKENS, ofDistiller),
  );
  return { estimated_cost_usd: cost.toSignificantDigits(3).toFixed(), cost_basis: "prompt_length" };
}
