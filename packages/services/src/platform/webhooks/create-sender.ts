import { z } from "zod";
import type { Prisma } from "#generated/client";
import { onBehalfOf } from "#platform/database/share-connections";
import { execute, queryColumn } from "#platform/database/sql";
import type { Services } from "#platform/use-cases/context";
import { attemptDelivery } from "./attempt-delivery.ts";

const TIMEOUT_MS = 10_000;
/** Longer than any attempt, so that a delivery is taken over only from a sender that died. */
const CLAIM_MS = 30_000;
const RETRY_AFTER_SECONDS = [5, 60, 300, 1800, 2 * 3600, 5 * 3600, 10 * 3600];

export type Sender = {
  /** Sends what is due, and resolves when the queues that this call began to send are empty. Calls may overlap. It never rejects. */
  sendDue(): Promise<void>;
  stop(): Promise<void>;
};

/**
 * Works from the deliveries table alone, so it needs no job. Each webhook has a queue of its own, so a slow endpoint
 * delays only itself. Any number of processes may send at once.
 */
export function createSender(services: Services, timeoutMs: number = TIMEOUT_MS): Sender {
  const { db, log } = services;
  const senders = new Map<string, Promise<void>>();
  const stopping = new AbortController();
  const warn = (error: unknown): void => log.warn({ err: error }, "webhooks could not be sent; they stay due");

  async function sendQueue(webhookId: string): Promise<void> {
    while (!stopping.signal.aborted) {
      const id = await claimNext(services, webhookId);
      if (!id) return;
      await send(services, id, timeoutMs, stopping.signal);
    }
  }

  async function startSenders(): Promise<void> {
    const due = await db.webhookDelivery.groupBy({
      by: ["org_id", "webhook_id"],
      where: { next_attempt_at: { lte: services.now() } },
    });
    const started = due
      .filter(({ webhook_id }) => !senders.has(webhook_id))
      .map(({ org_id, webhook_id }) => {
        const sender = onBehalfOf(org_id, () => sendQueue(webhook_id))
          .catch(warn)
          .finally(() => senders.delete(webhook_id));
        senders.set(webhook_id, sender);
        return sender;
      });
    await Promise.all(started);
  }

  return {
    sendDue: () => startSenders().catch(warn),
    async stop() {
      stopping.abort();
      await Promise.all(senders.values());
    },
  };
}

async function claimNext({ db, now }: Services, webhookId: string): Promise<string | undefined> {
  const [id] = await queryColumn(db, z.string())`
    UPDATE webhook_deliveries SET next_attempt_at = ${new Date(now().getTime() + CLAIM_MS)}
    WHERE id = (SELECT id FROM webhook_deliveries WHERE webhook_id = ${webhookId}::uuid AND next_attempt_at <= ${now()}
                ORDER BY next_attempt_at, id LIMIT 1 FOR UPDATE SKIP LOCKED)
    RETURNING id`;
  return id;
}

async function send(services: Services, id: string, timeoutMs: number, stopping: AbortSignal): Promise<void> {
  const { db, now } = services;
  const delivery = await db.webhookDelivery.findUniqueOrThrow({ where: { id }, include: { webhook: true } });
  const settle = (status: string, next_attempt_at: Date | null): Prisma.PrismaPromise<Prisma.BatchPayload> =>
    db.webhookDelivery.updateMany({
      // One that was cancelled meanwhile is not brought back, though the log says so if it arrived.
      where: { id, ...(status !== "delivered" && { status: "pending" }) },
      data: { status, next_attempt_at },
    });
  if (delivery.webhook.removed_at) return void (await settle("cancelled", null));

  const timeout = AbortSignal.timeout(timeoutMs);
  const { isFinal, ...attempt } = await attemptDelivery(services, delivery, AbortSignal.any([stopping, timeout]));
  // Being cut short by a shutdown is not the endpoint's failure.
  if (stopping.aborted && attempt.status_code === null && !timeout.aborted)
    return void (await settle("pending", now()));

  const waitSeconds = isFinal ? undefined : RETRY_AFTER_SECONDS[(delivery.attempts as unknown[]).length];
  await db.$transaction([
    execute(db)`
      UPDATE webhook_deliveries SET attempts = attempts || ${JSON.stringify([attempt])}::jsonb WHERE id = ${id}::uuid`,
    attempt.error === null
      ? settle("delivered", null)
      : waitSeconds === undefined
        ? settle("failed", null)
        : settle("pending", new Date(now().getTime() + waitSeconds * 1000)),
  ]);
}
