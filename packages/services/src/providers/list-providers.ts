import { providerSettingsSchema } from "@crivo/core/providers/provider";
import { z } from "zod";
import { pageFields, pageOf, rangeOf, toPage } from "../lists/page.ts";
import { defineUseCase } from "../use-case.ts";

export const listProviders = defineUseCase({
  summary: "List providers, without their keys",
  permission: "read",
  input: z.strictObject(pageFields),
  output: pageOf(providerSettingsSchema.extend({ name: z.string(), has_api_key: z.boolean() })),
  async run({ db, orgId }, input) {
    const where = { org_id: orgId, retired_at: null };
    const providers = await db.provider.findMany({ where, orderBy: { id: "desc" }, ...rangeOf(input) });
    const views = providers.map(({ name, settings, sealed_api_key }) => ({
      name,
      ...providerSettingsSchema.parse(settings),
      has_api_key: sealed_api_key !== null,
    }));
    return toPage(input, views, await db.provider.count({ where }));
  },
});
