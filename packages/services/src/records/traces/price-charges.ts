import { isUnpriced } from "@crivo/core/executions/cost";
import { type ProviderSettings, providerSettingsSchema } from "@crivo/core/providers/provider";
import { moneySchema } from "@crivo/core/values/numbers";
import { computeCost, sumCosts } from "@crivo/judges/prices/compute-cost";
import { findConfiguredPrices, findVendorPrices } from "@crivo/judges/prices/find-prices";
import type { Charge } from "@crivo/traces/assembly/count-usage";
import type { Transaction } from "#platform/database/connect";

export type Pricer = (charges: readonly Charge[]) => string | undefined;

/**
 * A call costs what its span says, else what the organization's providers charge for the model, else the list price.
 * A span's 0 for tokens says nothing, so tokens come to 0 only at a price of 0.
 */
export async function loadPricer(tx: Transaction, orgId: string): Promise<Pricer> {
  const providers = await tx.provider.findMany({
    where: { org_id: orgId, retired_at: null },
    orderBy: { name: "asc" },
  });
  const settings = providers.map((provider) => providerSettingsSchema.parse(provider.settings));
  return (charges) => {
    const costs = charges.map(
      (charge) => (isUnpriced(charge) ? undefined : charge.cost_usd) ?? price(settings, charge),
    );
    return costs.every((cost) => cost !== undefined) ? moneySchema.safeParse(sumCosts(costs)).data : undefined;
  };
}

function price(providers: ProviderSettings[], { model, vendor, usage }: Charge): string | undefined {
  const { input_tokens, output_tokens, cached_input_tokens = 0, cache_write_tokens = 0 } = usage ?? {};
  if (!model || input_tokens === undefined || output_tokens === undefined) return undefined;
  // Vercel's SDK adds the API to the vendor, as in `openai.chat`.
  const vendorId = vendor?.toLowerCase().split(".")[0];
  const prices =
    providers.map((settings) => findConfiguredPrices(settings, model)).find(Boolean) ??
    (vendorId === "openai" || vendorId === "anthropic" ? findVendorPrices(vendorId, model, input_tokens) : null);
  return prices
    ? computeCost({ input_tokens, output_tokens, cached_input_tokens, cache_write_tokens }, prices)
    : undefined;
}
