import { z } from "zod";
import { moneySchema } from "../values/numbers.ts";
import { nameSchema, textUpTo } from "../values/text.ts";
import { hint } from "../values/word-issue.ts";

/** USD per million tokens. Cache reads and writes cost as much as other input unless they are priced here. */
export const modelPricesSchema = z.strictObject({
  input: moneySchema,
  cached_input: moneySchema.optional(),
  cache_write: moneySchema.optional(),
  output: moneySchema,
});
export type ModelPrices = z.output<typeof modelPricesSchema>;

/** The APIs that Crivo speaks. Other code reads what it needs here, so a new one is never taken for another. */
export const PROVIDER_TYPES = {
  openai: { label: "OpenAI, or a compatible server", baseUrl: "https://api.openai.com/v1", hasEmbeddings: true },
  anthropic: { label: "Anthropic", baseUrl: "https://api.anthropic.com", hasEmbeddings: false },
} satisfies Record<ProviderSettings["type"], object>;

const baseUrlSchema = textUpTo(2000).refine((text) => {
  const url = URL.parse(text);
  return url !== null && /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.search && !url.hash;
}, hint("issue.provider_url"));

/** A provider less its name and its key. */
export const providerSettingsSchema = z.strictObject({
  type: z.enum(["openai", "anthropic"]),
  base_url: baseUrlSchema.optional(),
  concurrency: z.int().min(1).max(512).default(8),
  requests_per_minute: z.int().min(1).max(100_000).optional(),
  /** For a day in UTC. Once it is spent, work waits. */
  daily_budget_usd: moneySchema.optional(),
  max_attempts: z.int().min(1).max(20).default(5),
  timeout_seconds: z.number().positive().max(3600).default(120),
  /** `none` is for compatible servers that refuse a response schema. Replies are validated either way. */
  structured_output: z.enum(["json_schema", "none"]).default("json_schema"),
  /** Which field carries the output cap to a server of type `openai`; compatible servers differ. */
  max_tokens_field: z.enum(["max_completion_tokens", "max_tokens"]).optional(),
  prices: z.record(nameSchema, modelPricesSchema).default({}),
});
export type ProviderSettings = z.output<typeof providerSettingsSchema>;

export function baseUrlOf(settings: Pick<ProviderSettings, "type" | "base_url">): string {
  return settings.base_url ?? PROVIDER_TYPES[settings.type].baseUrl;
}
