import { withoutLabels } from "@crivo/core/memory/change-memory";
import { searchTextOf } from "@crivo/core/memory/make-episode";
import { ADVISED_LABELS, type Episode, type Memory, MIN_LABELS, memorySettingsSchema } from "@crivo/core/memory/memory";
import { PROVIDER_TYPES, type ProviderSettings, providerSettingsSchema } from "@crivo/core/providers/provider";
import { canonicalJson } from "@crivo/core/values/json";
import { nameSchema } from "@crivo/core/values/text";
import { phrase } from "@crivo/core/wording/phrase";
import { askForGuidelines, planBatches } from "@crivo/judges/memory/distil";
import { findPrices } from "@crivo/judges/prices/find-prices";
import type { ChatModel } from "@crivo/judges/types";
import { Decimal } from "decimal.js";
import { z } from "zod";
import type { CostEstimate } from "#pipeline/costs/estimate-cost";
import { GUIDELINES_TOKENS, guessCost, guessTokens } from "#pipeline/costs/guess-cost";
import { invalidField, serviceError } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { findMovedLabels, notDrawnFrom } from "#records/memories/hidden-episodes";
import { loadMemory } from "#records/memories/load-memory";
import type { JudgeVersion } from "./memory-version.ts";
import type { Gold } from "./read-gold.ts";

export const distillerSchema = z.strictObject({ provider: nameSchema, model: nameSchema });

/** What an alignment's row keeps of its request, with every default filled in. */
export const storedRequestSchema = z.object({
  settings: memorySettingsSchema,
  distiller: distillerSchema,
  from_scratch: z.boolean(),
});
export type StoredRequest = z.output<typeof storedRequestSchema>;

export async function loadEarlierMemory(
  { db, orgId }: Context,
  { definition }: JudgeVersion,
  fromScratch: boolean,
): Promise<Memory | undefined> {
  if (!definition.memory || fromScratch) return undefined;
  const memory = await loadMemory(db, orgId, definition.memory);
  // Episodes of cases that moved to the holdout are dropped like stale ones, and so are guidelines that they are one source
  // of.
  return { ...memory, guidelines: notDrawnFrom(memory.guidelines, await findMovedLabels(db, orgId)) };
}

/** What stays of the earlier memory. Vectors of another model can't be compared with new ones. */
export function carryOver(earlier: Memory | undefined, gold: Gold, { settings }: StoredRequest): Memory {
  if (!earlier) return { settings, guidelines: [], episodes: [] };
  const { guidelines, episodes } = withoutLabels(earlier, staleLabelsOf(earlier, gold));
  const keepsVectors = canonicalJson(earlier.settings.embedding) === canonicalJson(settings.embedding);
  return {
    settings,
    guidelines,
    episodes: keepsVectors ? episodes : episodes.map((one) => ({ ...one, vector: null })),
  };
}

export function staleLabelsOf(memory: Memory | undefined, gold: Gold): string[] {
  const inForce = new Set(gold.usable);
  return (memory?.episodes ?? []).map(({ label_id }) => label_id).filter((id) => !inForce.has(id));
}

/** The judge's parameters suit its own model only, and its limit on output was set for a verdict. */
export function distillingModelOf(
  { definition }: Pick<JudgeVersion, "definition">,
  { distiller }: Pick<StoredRequest, "distiller">,
): ChatModel & { provider: string } {
  const { max_output_tokens: _forVerdicts, ...parameters } = definition.parameters;
  const isJudge = distiller.provider === definition.provider && distiller.model === definition.model;
  return { ...distiller, parameters: isJudge ? parameters : {} };
}

export function refuseTooFew(count: number, gold: Gold, { version, definition }: JudgeVersion): void {
  if (count >= MIN_LABELS) return;
  const { strays, offScale } = gold;
  const [names, measures] = [[...new Set(strays)], definition.measures.map(({ name }) => name)];
  const left_out = [
    strays.length > 0 &&
      phrase("labels.no_such_measure", { count: strays.length, names, number: version.number, measures }),
    offScale > 0 && phrase("labels.off_scale", { count: offScale }),
  ].filter((part) => !!part);
  const key = strays.length > 0 ? "labels_match_no_measure" : "too_few_labels";
  throw serviceError(key, { count, least: MIN_LABELS, advised: ADVISED_LABELS, left_out });
}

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
  const distilling = await loadProvider(ctx, "distiller.provider", distiller.provider);
  const costs = [costOf(distilling, distiller.model, prompts, batches.length * GUIDELINES_TOKENS)];
  if (embedding) {
    const field = "settings.embedding.provider";
    const provider = await loadProvider(ctx, field, embedding.provider);
    if (!PROVIDER_TYPES[provider.type].hasEmbeddings) throw invalidField(field, "issue.no_embeddings");
    const texts = [...kept.episodes, ...added].filter(({ vector }) => vector === null).map(searchTextOf);
    const distinct = [...new Set(texts)].map((content) => ({ content }));
    costs.push(costOf(provider, embedding.model, distinct, 0));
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
