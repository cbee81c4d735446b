import { type ModelPrices, providerSettingsSchema } from "@crivo/core/providers/provider";
import { sum } from "@crivo/core/statistics/over-cases";
import { ARMS } from "@crivo/core/study/result";
import { askForGuidelines, planBatches } from "@crivo/judges/memory/distil";
import { indexMemory } from "@crivo/judges/memory/recall";
import { computeCost } from "@crivo/judges/prices/compute-cost";
import { findPrices } from "@crivo/judges/prices/find-prices";
import { foldsOf, renderArm } from "@crivo/judges/study/cross-validate";
import type { PromptMessage } from "@crivo/judges/types";
import { Decimal } from "decimal.js";
import type { Context } from "../context.ts";
import { CHARS_PER_TOKEN, type CostEstimate, VERDICT_TOKENS } from "../evaluators/estimate-cost.ts";
import { loadMemoryOutline } from "../memory/load-memory.ts";
import { loadExecutionOf, type VersionPlan } from "./load-plan.ts";

const SAMPLED_CASES = 20;
const GUIDELINES_TOKENS = 400;

const tokensOf = (messages: PromptMessage[]): number =>
  sum(messages.map(({ content }) => content.length)) / CHARS_PER_TOKEN;

/** By the length of some of its prompts. The version's guidelines stand in for those that the folds will distil. */
export async function estimateStudy(
  { db, orgId }: Context,
  plan: VersionPlan,
  judgments: number,
): Promise<CostEstimate> {
  const { definition, settings, cases } = plan;
  const pricesOf = async ({
    provider: name,
    model,
  }: {
    provider: string;
    model: string;
  }): Promise<ModelPrices | null> => {
    const provider = await db.provider.findFirst({ where: { org_id: orgId, name } });
    return (provider && findPrices(providerSettingsSchema.parse(provider.settings), model)) ?? null;
  };
  const [ofJudge, ofDistiller] = [await pricesOf(definition), await pricesOf(plan.distiller)];
  if (!ofJudge || !ofDistiller) return { estimated_cost_usd: null, cost_basis: "unpriced" };

  const { guidelines } = await loadMemoryOutline(db, orgId, definition.memory as string);
  const stride = Math.ceil(cases.length / SAMPLED_CASES);
  const sample = cases.filter((_, at) => at % stride === 0);
  const index = await indexMemory({ settings, guidelines, episodes: sample.flatMap(({ episodes }) => episodes) });
  const lengths: number[] = [];
  for (const subject of sample) {
    const execution = await loadExecutionOf(db, subject);
    const prompts = execution ? ARMS.map((arm) => renderArm(definition, index, arm, subject)(execution)) : [];
    lengths.push(...prompts.flatMap((rendered) => (rendered.ok ? tokensOf(rendered.prompt.messages) : [])));
  }
  if (lengths.length === 0) return { estimated_cost_usd: null, cost_basis: "no_prompt" };

  const distillations = foldsOf(plan)
    .flatMap(({ training }) => planBatches({ definition, episodes: training.flatMap(({ episodes }) => episodes) }))
    .map((batch) => tokensOf(askForGuidelines(definition, batch, guidelines).messages));
  const cost = Decimal.sum(
    costOf((judgments * sum(lengths)) / lengths.length, judgments * VERDICT_TOKENS, ofJudge),
    costOf(sum(distillations), distillations.length * GUIDELINES_TOKENS, ofDistiller),
  );
  return { estimated_cost_usd: cost.toSignificantDigits(3).toFixed(), cost_basis: "prompt_length" };
}

function costOf(input: number, output_tokens: number, prices: ModelPrices): string {
  return computeCost(
    { input_tokens: Math.ceil(input), output_tokens, cached_input_tokens: 0, cache_write_tokens: 0 },
    prices,
  );
}
