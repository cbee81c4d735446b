import { type QueueSettings, queueSettingsSchema } from "@crivo/core/review/queue";
import { nameSchema } from "@crivo/core/values/text";
import type { ReviewQueue } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { countOf, kysely } from "#platform/database/kysely";
import { lockNamed } from "#platform/database/locks";
import { allOf, type Condition, isAmong, type Sql, sql } from "#platform/database/sql";
import { notFound, serviceError } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { visibleAgentIds } from "#records/agents/find-agents";
import { movedRunIds } from "#records/datasets/hide-holdout";
import { mayReadHoldout } from "#records/datasets/holdout";

export type StoredQueue = Omit<ReviewQueue, "settings"> & { settings: QueueSettings };

export const queueNameField = { name: nameSchema };

export function parseQueue(queue: ReviewQueue): StoredQueue {
  return { ...queue, settings: queueSettingsSchema.parse(queue.settings) };
}

export async function loadQueue(db: Transaction, orgId: string, name: string): Promise<StoredQueue> {
  const queue = await db.reviewQueue.findUnique({ where: { org_id_name: { org_id: orgId, name } } });
  if (!queue) throw notFound("review_queue", name);
  return parseQueue(queue);
}

export function refuseRetired({ name, retired_at }: StoredQueue): void {
  if (retired_at) throw serviceError("queue_retired", { name });
}

/** Whoever takes or gives up a place on an item holds it, so that places are counted by one at a time. */
export async function lockQueue(tx: Transaction, queueId: string): Promise<void> {
  await lockNamed(tx, `review-queue:${queueId}`);
}

/** A condition on `review_items item`. */
export function isOutsideHoldout(orgId: string): Sql {
  return sql`(NOT item.holdout AND item.execution_id NOT IN (${movedRunIds(orgId)}))`;
}

/** A condition on `review_items item`: those that the caller may see, of runs that have no later revision. */
export async function visibleItems(ctx: Context): Promise<Condition> {
  return allOf(
    isAmong(sql`item.agent_id`, await visibleAgentIds(ctx)),
    !mayReadHoldout(ctx.actor) && isOutsideHoldout(ctx.orgId),
    sql`NOT (SELECT superseded FROM executions WHERE id = item.execution_id)`,
  );
}

export async function countWaitingReviews(ctx: Context): Promise<number> {
  const waiting = kysely(ctx.db)
    .selectFrom("review_queues as queue")
    .innerJoin("review_items as item", "item.queue_id", "queue.id")
    .where((eb) => eb.and({ "queue.org_id": ctx.orgId, "queue.retired_at": null }))
    .where("item.status", "in", ["open", "adjudicating"]);
  return countOf(waiting.where(await visibleItems(ctx)));
}
