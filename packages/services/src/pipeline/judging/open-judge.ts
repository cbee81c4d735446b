import { type ProviderSettings, providerSettingsSchema } from "@crivo/core/providers/provider";
import { findPrices } from "@crivo/judges/prices/find-prices";
import { createJudgeClient } from "@crivo/judges/providers/create-judge-client";
import type { JudgeClient } from "@crivo/judges/types";
import type { Provider } from "#generated/client";
import type { Services } from "#platform/use-cases/context";
import { decryptProviderKey } from "#records/providers/provider-key";

export type Problem = { code: string; message: string };

/** A provider that is ready to be called, or the reason why it is not. */
export type Judge = { provider: Provider; settings: ProviderSettings } & (
  | { client: JudgeClient }
  | { client: null; problem: Problem }
);

export function openJudge({ secrets, fetch }: Services, provider: Provider): Judge {
  const settings = providerSettingsSchema.parse(provider.settings);
  const unusable = (problem: Problem): Judge => ({ provider, settings, client: null, problem });
  if (provider.retired_at)
    return unusable({ code: "provider_retired", message: `Provider "${provider.name}" is retired.` });

  const apiKey = decryptProviderKey(secrets, provider);
  if (apiKey === undefined) {
    const cause = "CRIVO_SECRET_KEY is not the one that it was stored under";
    const message = `The key of provider "${provider.name}" can't be read: ${cause}. Give the key again.`;
    return unusable({ code: "provider_key_unreadable", message });
  }
  return { provider, settings, client: createJudgeClient({ settings, apiKey, fetch }) };
}

/** A budget can't be enforced when the calls' cost is unknown. */
export function findUnpricedModel({ provider, settings }: Judge, model: string): Problem | undefined {
  if (settings.daily_budget_usd === undefined || findPrices(settings, model)) return undefined;
  const message = `Provider "${provider.name}" has a daily budget, and no prices for "${model}" to count against it. Add them.`;
  return { code: "unpriced_model", message };
}
