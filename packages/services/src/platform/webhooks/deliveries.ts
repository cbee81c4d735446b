import { z } from "zod";
import type { Prisma } from "#generated/client";
import { notFound, serviceError } from "#platform/errors";
import { signatureOf } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { toView } from "#platform/use-cases/view";
import { attemptSchema } from "./attempt-delivery.ts";
import { eventTypeSchema } from "./events.ts";
import { toDelivery, toStoredEvent } from "./publish-event.ts";
import { deliveryStatusSchema, loadWebhook, visibleWebhooks } from "./read-webhooks.ts";
import { writeMessage } from "./write-message.ts";

const deliveryView = z.object({
  id: z.string(),
  webhook_id: z.string(),
  webhook: z.string(),
  event: eventTypeSchema,
  event_id: z.string().describe("Sent as the webhook-id header. Retries and redeliveries keep it."),
  status: deliveryStatusSchema,
  attempts: z.array(attemptSchema),
  next_attempt_at: z.iso.datetime().nullable(),
  created_at: z.iso.datetime(),
});
type DeliveryView = z.output<typeof deliveryView>;

const include = { webhook: { select: { name: true, format: true, removed_at: true } } } as const;
type StoredDelivery = Prisma.WebhookDeliveryGetPayload<{ include: typeof include }>;

function toDeliveryView(delivery: StoredDelivery): DeliveryView {
  return toView(deliveryView, { ...delivery, webhook: delivery.webhook.name });
}

async function loadDelivery(ctx: Context, id: string): Promise<StoredDelivery> {
  const delivery = await ctx.db.webhookDelivery.findFirst({ where: { ...visibleWebhooks(ctx), id }, include });
  if (!delivery) throw notFound("delivery", id);
  return delivery;
}

async function addDelivery({ db }: Context, data: Prisma.WebhookDeliveryCreateManyInput): Promise<DeliveryView> {
  return toDeliveryView(await db.webhookDelivery.create({ data, include }));
}

export const listDeliveries = defineUseCase({
  summary: "List webhook deliveries, with each attempt",
  permission: "webhooks:manage",
  input: z.strictObject({
    ...pageFields,
    webhook_id: z.guid().optional(),
    event: eventTypeSchema.optional(),
    status: deliveryStatusSchema.optional(),
  }),
  output: pageOf(deliveryView),
  async run(ctx, input) {
    const where = { ...visibleWebhooks(ctx), webhook_id: input.webhook_id, event: input.event, status: input.status };
    const rows = await ctx.db.webhookDelivery.findMany({ where, include, orderBy: { id: "desc" }, ...rangeOf(input) });
    return toPage(input, rows.map(toDeliveryView), await ctx.db.webhookDelivery.count({ where }));
  },
});

export const getDelivery = defineUseCase({
  summary: "Get a delivery, with its body in the webhook's present format",
  permission: "webhooks:manage",
  input: z.strictObject({ id: z.guid() }),
  output: deliveryView.extend({ body: z.unknown() }),
  async run(ctx, { id }) {
    const delivery = await loadDelivery(ctx, id);
    return { ...toDeliveryView(delivery), body: writeMessage(delivery.webhook.format, delivery, ctx.publicUrl) };
  },
});

export const sendTestEvent = defineUseCase({
  summary: "Send a webhook.test event to a webhook, even a disabled one",
  permission: "webhooks:manage",
  input: z.strictObject({ id: z.guid() }),
  output: deliveryView,
  async run(ctx, { id }) {
    const webhook = await loadWebhook(ctx.db, ctx, id);
    const event = toStoredEvent("webhook.test", { webhook: webhook.name, sent_by: signatureOf(ctx.actor) }, ctx.now());
    return addDelivery(ctx, toDelivery(webhook, event, ctx.now()));
  },
});

export const redeliver = defineUseCase({
  summary: "Send a delivery's event again, as a new delivery",
  permission: "webhooks:manage",
  input: z.strictObject({ id: z.guid() }),
  output: deliveryView,
  async run(ctx, { id }) {
    const delivery = await loadDelivery(ctx, id);
    if (delivery.webhook.removed_at) throw serviceError("webhook_removed");
    return addDelivery(ctx, toDelivery({ id: delivery.webhook_id, org_id: ctx.orgId }, delivery, ctx.now()));
  },
});
