import { v7 as uuid } from "uuid";
import type { Prisma } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import type { WebhookEvent } from "./events.ts";

/** Data that takes a query to make can be a function, which is called only if a webhook listens. */
type Lazy<Event> = Event extends WebhookEvent
  ? { type: Event["type"]; data: Event["data"] | (() => Promise<Event["data"]>) }
  : never;

/**
 * Call it in the transaction that makes the change: the event is then sent if and only if the change commits.
 * It queues no job, since senders read the table. With no webhook it costs one indexed read.
 */
export function publishEvent(tx: Transaction, orgId: string, event: Lazy<WebhookEvent>): Promise<void> {
  return publish(tx, { org_id: orgId }, event);
}

/** For what concerns the whole install. */
export function publishEventAcrossOrgs(tx: Transaction, event: WebhookEvent): Promise<void> {
  return publish(tx, {}, event);
}

async function publish(tx: Transaction, scope: { org_id?: string }, { type, data }: Lazy<WebhookEvent>): Promise<void> {
  const listeners = await tx.webhook.findMany({
    where: { ...scope, enabled: true, events: { has: type } },
    select: { id: true, org_id: true },
  });
  if (listeners.length === 0) return;
  const now = new Date();
  const event = toStoredEvent(type, typeof data === "function" ? await data() : data, now);
  await tx.webhookDelivery.createMany({ data: listeners.map((webhook) => toDelivery(webhook, event, now)) });
}

type StoredEvent = { event_id: string; event: string; data: unknown; occurred_at: Date };

export function toStoredEvent(type: WebhookEvent["type"], data: unknown, now: Date): StoredEvent {
  return { event_id: uuid(), event: type, data, occurred_at: now };
}

export function toDelivery(
  webhook: { id: string; org_id: string },
  { event_id, event, data, occurred_at }: StoredEvent,
  now: Date,
): Prisma.WebhookDeliveryCreateManyInput & { id: string } {
  return {
    id: uuid(),
    org_id: webhook.org_id,
    webhook_id: webhook.id,
    event_id,
    event,
    data: data as Prisma.InputJsonObject,
    occurred_at,
    status: "pending",
    next_attempt_at: now,
    created_at: now,
  };
}
