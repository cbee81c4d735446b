import { z } from "zod";
import type { Prisma } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { notFound } from "#platform/errors";
import { refuseAgentLimits } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { toView } from "#platform/use-cases/view";
import { subscriptionSchema } from "./events.ts";
import { formatSchema } from "./write-message.ts";

export const deliveryStatusSchema = z.enum(["pending", "delivered", "failed", "cancelled"]);

export const webhookView = z.object({
  id: z.string(),
  name: z.string(),
  origin: z.string().describe("The URL's scheme and host. The rest can be a credential, and is never returned."),
  format: formatSchema,
  events: z.array(subscriptionSchema),
  enabled: z.boolean(),
  created_at: z.iso.datetime(),
  last_delivery: z.object({ id: z.string(), status: deliveryStatusSchema, created_at: z.iso.datetime() }).nullable(),
});

export const withLastDelivery = {
  deliveries: { select: { id: true, status: true, created_at: true }, orderBy: { id: "desc" }, take: 1 },
} as const;
export type StoredWebhook = Prisma.WebhookGetPayload<{ include: typeof withLastDelivery }>;

export function toWebhookView({ deliveries: [last], ...webhook }: StoredWebhook): z.output<typeof webhookView> {
  return toView(webhookView, { ...webhook, last_delivery: last ?? null });
}

/** A webhook hears of every agent, so a key that is limited to some has none. */
export function visibleWebhooks({ orgId, actor }: Context): { org_id: string } {
  refuseAgentLimits(actor, "webhooks");
  return { org_id: orgId };
}

export async function loadWebhook(db: Transaction, ctx: Context, id: string): Promise<StoredWebhook> {
  const where = { ...visibleWebhooks(ctx), id, removed_at: null };
  const webhook = await db.webhook.findFirst({ where, include: withLastDelivery });
  if (!webhook) throw notFound("webhook", id);
  return webhook;
}

export const listWebhooks = defineUseCase({
  summary: "List webhooks",
  permission: "webhooks:manage",
  input: z.strictObject(pageFields),
  output: pageOf(webhookView),
  async run(ctx, input) {
    const where = { ...visibleWebhooks(ctx), removed_at: null };
    const orderBy = { id: "asc" } as const;
    const webhooks = await ctx.db.webhook.findMany({ where, include: withLastDelivery, orderBy, ...rangeOf(input) });
    return toPage(input, webhooks.map(toWebhookView), await ctx.db.webhook.count({ where }));
  },
});

export const getWebhook = defineUseCase({
  summary: "Get a webhook",
  permission: "webhooks:manage",
  input: z.strictObject({ id: z.guid() }),
  output: webhookView,
  run: async (ctx, { id }) => toWebhookView(await loadWebhook(ctx.db, ctx, id)),
});
