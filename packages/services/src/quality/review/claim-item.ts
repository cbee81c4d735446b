import { randomInt } from "node:crypto";
import { sampleValue } from "@crivo/core/sampling/decide-sampling";
import { MINUTE_MS } from "@crivo/core/time/durations";
import { z } from "zod";
import { countRows, queryRows, type Sql, sql } from "#platform/database/sql";
import { requirePerson } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import {
  isOutsideHoldout,
  loadQueue,
  lockQueue,
  queueNameField,
  refuseRetired,
  visibleItems,
} from "#records/labels/stored-queue";
import { reservedItemView, showItem } from "./show-item.ts";
import { topUp } from "./top-up.ts";

const TASK = sql`CASE item.status WHEN 'open' THEN 'review' ELSE 'adjudication' END`;

/** A condition on `review_items item`: the others' answers and live reservations leave a place for this person. */
export function hasPlaceFor(userId: string, now: Date): Sql {
  return sql`(
    SELECT count(*) FROM review_turns turn
    WHERE turn.item_id = item.id AND turn.task = ${TASK} AND turn.user_id <> ${userId}::uuid
      AND (turn.status = 'submitted' OR (turn.status = 'reserved' AND turn.expires_at > ${now}::timestamptz))
  ) < CASE item.status WHEN 'open' THEN item.reviewers ELSE 1 END`;
}

/** A reviewer settles their own disagreement only when every other member who could has skipped it, or there is none. */
function mayAdjudicate({ orgId }: Context, userId: string): Sql {
  const reviewed = (who: Sql): Sql =>
    sql`EXISTS (SELECT FROM review_turns WHERE item_id = item.id AND user_id = ${who} AND task = 'review' AND status = 'submitted')`;
  return sql`(NOT ${reviewed(sql`${userId}::uuid`)} OR NOT EXISTS (
    SELECT FROM memberships member
    WHERE member.org_id = ${orgId}::uuid AND member.role <> 'viewer' AND NOT ${reviewed(sql`member.user_id`)}
      AND (${isOutsideHoldout(orgId)} OR member.holdout OR member.role = 'admin')
      AND NOT EXISTS (SELECT FROM review_turns WHERE item_id = item.id AND user_id = member.user_id AND task = 'adjudication' AND status = 'skipped')
  ))`;
}

export const claimItem = defineUseCase({
  summary: "Reserve your next item of a queue, as a signed-in person. Asking again renews the one that you hold",
  permission: "labels:write",
  input: z.strictObject({
    ...queueNameField,
    revisit_skipped: z.boolean().default(false).describe("First take back all that you skipped in this queue."),
  }),
  output: z.object({
    item: reservedItemView.nullable().describe("Null when nothing is free for you."),
    waiting: z.int().describe("How many items are free for you, this one included."),
    skipped: z.int().describe("How many unfinished items you have skipped."),
  }),
  async run(ctx, { name, revisit_skipped }) {
    const user_id = requirePerson(ctx.actor);
    const queue = await loadQueue(ctx.db, ctx.orgId, name);
    refuseRetired(queue);
    await topUp(ctx, queue);
    const unfinished = sql`item.queue_id = ${queue.id}::uuid AND item.status IN ('open', 'adjudicating') AND ${await visibleItems(ctx)}`;
    const withMyTurn = sql`review_items item LEFT JOIN review_turns mine
      ON mine.item_id = item.id AND mine.task = ${TASK} AND mine.user_id = ${user_id}::uuid`;

    return ctx.db.$transaction(async (tx) => {
      await lockQueue(tx, queue.id);
      const now = ctx.now();
      if (revisit_skipped) {
        // Not deleted, so that a pair comes back in the order in which it was seen.
        const where = { user_id, status: "skipped", item: { queue_id: queue.id } };
        await tx.reviewTurn.updateMany({ where, data: { status: "reserved", expires_at: now } });
      }
      // Drawn items and the others each get half of the turns, in an order that tells a reviewer nothing.
      const ended = await tx.reviewTurn.count({
        where: { user_id, status: { not: "reserved" }, item: { queue_id: queue.id } },
      });
      const prefersDrawn = sampleValue(`turn:${name}`, String(ended)) < 0.5;
      const [next] = await queryRows(tx, z.object({ id: z.string(), task: z.string(), waiting: z.int() }))`
        SELECT item.id, ${TASK} AS task, (count(*) OVER ())::int AS waiting FROM ${withMyTurn}
        WHERE ${unfinished} AND coalesce(mine.status, 'reserved') = 'reserved' AND ${hasPlaceFor(user_id, now)}
          AND (item.status = 'open' OR ${mayAdjudicate(ctx, user_id)})
        ORDER BY (mine.expires_at > ${now}::timestamptz) IS TRUE DESC, item.status = 'open',
                 (item.position IS NULL) = ${prefersDrawn}::boolean, item.position, item.id LIMIT 1`;
      const skipped = await countRows(tx, sql`${withMyTurn} WHERE ${unfinished} AND mine.status = 'skipped'`);
      if (!next) return { item: null, waiting: 0, skipped };

      const key = { item_id: next.id, task: next.task, user_id };
      const expires_at = new Date(now.getTime() + queue.settings.reservation_minutes * MINUTE_MS);
      const { item, ...turn } = await tx.reviewTurn.upsert({
        where: { item_id_task_user_id: key },
        create: { ...key, status: "reserved", expires_at, swapped: randomInt(2) === 1 },
        update: { expires_at },
        include: { item: true },
      });
      return { item: await showItem(tx, item, turn), waiting: next.waiting, skipped };
    });
  },
});
