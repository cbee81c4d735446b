import type { ModelPrices } from "@crivo/core/providers/provider";
import { Decimal } from "decimal.js";
import type { Usage } from "../types.ts";

// Enough digits that no price a provider can be given is ever rounded.
const Exact = Decimal.clone({ precision: 200 });

/** US dollars, exactly. Each token is charged once, at the rate of its kind. */
export function computeCost(usage: Usage, prices: ModelPrices): string {
  const freshTokens = usage.input_tokens - usage.cached_input_tokens - usage.cache_write_tokens;
  return Exact.sum(
    Exact.mul(freshTokens, prices.input),
    Exact.mul(usage.cached_input_tokens, prices.cached_input ?? prices.input),
    Exact.mul(usage.cache_write_tokens, prices.cache_write ?? prices.input),
    Exact.mul(usage.output_tokens, prices.output),
  )
    .times("1e-6")
    .toFixed();
}

export function sumCosts(costs: readonly string[]): string {
  return costs.reduce((total, cost) => total.plus(cost), new Exact(0)).toFixed();
}
