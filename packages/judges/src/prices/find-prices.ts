import { baseUrlOf, type ModelPrices, type ProviderSettings } from "@crivo/core/providers/provider";
import { ownValue } from "@crivo/core/values/json";
import { calcPrice, type ModelPrice } from "@pydantic/genai-prices";
import { Decimal } from "decimal.js";
import { remember } from "../remember.ts";

// A proxy, a reseller or a local server may answer to a well-known model's name and charge something else.
const VENDORS = new Map([
  ["https://api.openai.com", "openai"],
  ["https://api.anthropic.com", "anthropic"],
]);

const findListPrice = remember(1000, (key: string): ModelPrice | undefined => {
  const [providerId, model, day] = JSON.parse(key) as [string, string, string];
  return calcPrice({}, model, { providerId, timestamp: new Date(day) })?.model_price;
});

/**
 * The provider's own prices for a model, else the vendor's list prices as bundled, else null. Some vendors charge
 * more for the whole of a long prompt, which is what `inputTokens` is for.
 */
export function findPrices(settings: ProviderSettings, model: string, inputTokens: number = 0): ModelPrices | null {
  const vendor = VENDORS.get(new URL(baseUrlOf(settings)).origin);
  return findConfiguredPrices(settings, model) ?? (vendor ? findVendorPrices(vendor, model, inputTokens) : null);
}

export function findConfiguredPrices(settings: ProviderSettings, model: string): ModelPrices | null {
  return ownValue(settings.prices, model) ?? null;
}

export function findVendorPrices(vendor: string, model: string, inputTokens: number): ModelPrices | null {
  const listed = findListPrice(JSON.stringify([vendor, model, new Date().toISOString().slice(0, 10)]));
  if (!listed) return null;

  const [input, cached_input, cache_write, output] = ["input", "cache_read", "cache_write", "output"].map((kind) =>
    rateAt(listed[`${kind}_mtok`], inputTokens),
  );
  // An embedding model writes no tokens, so none are priced.
  if (input !== undefined && model.includes("embedding")) return { input, output: "0" };
  if (input === undefined || output === undefined) return null;
  return { input, ...(cached_input && { cached_input }), ...(cache_write && { cache_write }), output };
}

function rateAt(price: ModelPrice[string], inputTokens: number): string | undefined {
  if (price === undefined) return undefined;
  if (typeof price === "number") return new Decimal(price).toFixed();
  return new Decimal(price.tiers.findLast((tier) => inputTokens > tier.start)?.price ?? price.base).toFixed();
}
