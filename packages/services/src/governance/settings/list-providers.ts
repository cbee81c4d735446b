import { providerSettingsSchema } from "@crivo/core/providers/provider";
import { z } from "zod";
import { pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { budgetView, readBudget } from "#records/providers/read-usage";

const providerView = providerSettingsSchema.extend({
  name: z.string(),
  has_api_key: z.boolean(),
  /** Null without `daily_budget_usd`. */
  budget: budgetView.nullable(),
  /** The evaluations that wait for this provider. */
  queued: z.int(),
});

export const listProviders = defineUseCase({
  summary: "List providers, without their keys",
  permission: "read",
  input: z.strictObject(pageFields),
  output: pageOf(providerView),
  async run(ctx, input) {
    const { db } = ctx;
    const where = { org_id: ctx.orgId, retired_at: null };
    const providers = await db.provider.findMany({ where, orderBy: { id: "desc" }, ...rangeOf(input) });
    const views = providers.map(async (provider) => ({
      name: provider.name,
      ...providerSettingsSchema.parse(provider.settings),
      has_api_key: provider.encrypted_api_key !== null,
      budget: await readBudget(ctx, provider),
      queued: await db.evaluation.count({ where: { status: "queued", provider_id: provider.id } }),
    }));
    return toPage(input, await Promise.all(views), await db.provider.count({ where }));
  },
});
