import { type QueueSettings, queueGateSchema, queueSettingsSchema } from "@crivo/core/review/queue";
import { DAY_MS } from "@crivo/core/time/durations";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import type { Prisma, ReviewQueue } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { countOf, kysely } from "#platform/database/kysely";
import { lockNamed } from "#platform/database/locks";
import { allOf, type Condition, isAmong, type Sql, sql } from "#platform/database/sql";
import { notFound, serviceError } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { visibleAgentIds } from "#records/agents/find-agents";
import { movedRunIds } from "#records/datasets/hide-holdout";
import { mayReadHoldout } from "#records/datasets/holdout";

/** Its items ask for the `measures` of one evaluator version. `counts_from` is as `drawLabels` gave it. */
const storedGateSchema = queueGateSchema.extend({
  evaluator_version_id: z.string(),
  measures: z.array(z.string()),
  counts_from: z.number(),
});
export type StoredGate = z.output<typeof storedGateSchema>;

export type StoredQueue = Omit<ReviewQueue, "settings" | "gate"> & { settings: QueueSettings; gate: StoredGate | null };

/** Bounds often decide before a gate's queue is empty, and nobody comes back for the rest. */
const GATE_QUEUE_LISTED_MS = 7 * DAY_MS;

/** A gate's queue is listed only while there is work in it that was lately asked for. */
export function listedQueues({ orgId, now }: Context): Prisma.ReviewQueueWhereInput {
  const asked_at = { gt: new Date(now().getTime() - GATE_QUEUE_LISTED_MS) };
  const items = { some: { status: { in: ["open", "adjudicating"] } } };
  return { org_id: orgId, OR: [{ asked_at: null }, { asked_at, retired_at: null, items }] };
}

export const queueNameField = { name: nameSchema };

export function parseQueue(queue: ReviewQueue): StoredQueue {
  return {
    ...queue,
    settings: queueSettingsSchema.parse(queue.settings),
    gate: storedGateSchema.nullable().parse(queue.gate),
  };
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
  const queues = await ctx.db.reviewQueue.findMany({
    where: { ...listedQueues(ctx), retired_at: null },
    select: { id: true },
  });
  const waiting = kysely(ctx.db)
    .selectFrom("review_items as item")
    .where(
      allOf(
        isAmong(
          sql`item.queue_id`,
          queues.map(({ id }) => id),
        ),
      ),
    )
    .where("item.status", "in", ["open", "adjudicating"]);
  return countOf(waiting.where(await visibleItems(ctx)));
}
