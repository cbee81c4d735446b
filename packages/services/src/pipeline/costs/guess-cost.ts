// What a call would cost, by the length of its text, before any provider has counted its tokens.
import type { Attachment } from "@crivo/core/attachments/reference";
import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { modelsOf } from "@crivo/core/panels/members";
import { type ModelPrices, providerSettingsSchema } from "@crivo/core/providers/provider";
import { sum } from "@crivo/core/statistics/sum";
import { computeCost } from "@crivo/judges/prices/compute-cost";
import { findPrices } from "@crivo/judges/prices/find-prices";
import type { Context } from "#platform/use-cases/context";

const CHARS_PER_TOKEN = 4;
export const VERDICT_TOKENS = 150;
/** The reply to one batch of a distillation. */
export const GUIDELINES_TOKENS = 400;

/** Providers scale a large image down to about this. A PDF's page costs its image and its text. */
const IMAGE_TOKENS = 1600;
const PDF_PAGE = { bytes: 50_000, tokens: 2500 };

export function guessTokens(messages: readonly { content: string; attachments?: Attachment[] }[]): number {
  const files = messages.flatMap(({ attachments = [] }) => attachments);
  const ofFiles = files.map(({ media_type, bytes }) =>
    media_type === "application/pdf" ? Math.ceil(bytes / PDF_PAGE.bytes) * PDF_PAGE.tokens : IMAGE_TOKENS,
  );
  return sum(messages.map(({ content }) => content.length)) / CHARS_PER_TOKEN + sum(ofFiles);
}

/** As if nothing were cached. */
export function guessCost(inputTokens: number, output_tokens: number, prices: ModelPrices): string {
  const input_tokens = Math.ceil(inputTokens);
  return computeCost({ input_tokens, output_tokens, cached_input_tokens: 0, cache_write_tokens: 0 }, prices);
}

/** Null for an unknown provider or an unpriced model. */
export async function loadPrices(
  { db, orgId }: Context,
  { provider: name, model }: { provider: string; model: string },
): Promise<ModelPrices | null> {
  const provider = await db.provider.findFirst({ where: { org_id: orgId, name } });
  return (provider && findPrices(providerSettingsSchema.parse(provider.settings), model)) ?? null;
}

/** Those of every model that a judge may ask, so a cascade is priced as if it always asked all. Null if any has none. */
export async function loadJudgePrices(ctx: Context, definition: EvaluatorDefinition): Promise<ModelPrices[] | null> {
  const prices = await Promise.all(modelsOf(definition).map((model) => loadPrices(ctx, model)));
  return prices.every((one) => one !== null) ? prices : null;
}
