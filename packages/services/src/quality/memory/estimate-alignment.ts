import { searchTextOf } from "@crivo/core/memory/make-episode";
import type { Episode, Memory } from "@crivo/core/memory/memory";
import { type ProviderSettings, providerSettingsSchema } from "@crivo/core/providers/provider";
import { askForGuidelines, planBatches } from "@crivo/judges/memory/distil";
import { findPrices } from "@crivo/judges/prices/find-prices";
import { Decimal } from "decimal.js";
import type { CostEstimate } from "#pipeline/costs/estimate-cost";
import { GUIDELINES_TOKENS, guessCost, guessTokens } from "#pipeline/costs/guess-cost";
import { invalidField } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import type { JudgeVersion } from "./memory-version.ts";
import type { StoredRequest } from "./plan-alignment.ts";

/** Also refuses a provider that can't do its part, so that the job doesn't have to. */
export async function estimateAlignment(
  ctx: Context,
  { definition }: JudgeVersion,
  { distiller, settings: { embedding } }: StoredRequest,
  kept: Memory,
  added: Episode[],
): Promise<CostEstimate> {
  const batches = planBatches({ definition, episodes: added });
  const prompts = batches.flatMap((batch) => askForGuidelines(definition, batch, kept.guidelines).messages);
  const costs = [
    costOf(
      await loadProvider(ctx, "distiller.provider", distiller.provider),
      distiller.model,
      prompts,
      batches.length * GUIDELINES_TOKENS,
    ),
  ];
  if (embedding) {
    const field = "settings.embedding.provider";
    const provider = await loadProvider(ctx, field, embedding.provider);
    if (provider.type === "anthropic") throw invalidField(field, "issue.no_embeddings");
    const texts = [...kept.episodes, ...added].filter(({ vector }) => vector === null).map(searchTextOf);
    costs.push(
      costOf(
        provider,
        embedding.model,
        [...new Set(texts)].map((content) => ({ content })),
        0,
      ),
    );
  }
  if (!costs.every((cost) => cost !== null)) return { estimated_cost_usd: null, cost_basis: "unpriced" };
  const total = Decimal.sum(...costs).toSignificantDigits(3);
  return { estimated_cost_usd: total.toFixed(), cost_basis: "prompt_length" };
}

async function loadProvider({ db, orgId }: Context, field: string, name: string): Promise<ProviderSettings> {
  const provider = await db.provider.findFirst({ where: { org_id: orgId, name, retired_at: null } });
  if (!provider) throw invalidField(field, "issue.no_provider", { name });
  return providerSettingsSchema.parse(provider.settings);
}

function costOf(
  provider: ProviderSettings,
  model: string,
  texts: { content: string }[],
  outputTokens: number,
): string | null {
  if (texts.length === 0) return "0";
  const prices = findPrices(provider, model);
  return prices ? guessCost(guessTokens(texts), outputTokens, prices) : null;
}
