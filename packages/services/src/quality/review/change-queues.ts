import { queueSettingsSchema, TAKES_NOTHING } from "@crivo/core/review/queue";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import type { ReviewQueue } from "#generated/client";
import { routeToQueue } from "#pipeline/judging/route-evaluations";
import { recordAudit } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { shareGovernance } from "#platform/database/locks";
import { execute } from "#platform/database/sql";
import { invalidField } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { baseField, refuseConflicts } from "#platform/use-cases/edit-conflicts";
import { dateRangeFields } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { loadQueue, lockQueue, parseQueue, queueNameField, refuseRetired } from "#records/labels/stored-queue";
import { queueView, viewQueue } from "./read-queues.ts";

async function change(
  ctx: Context,
  work: (tx: Transaction) => Promise<ReviewQueue>,
): Promise<z.output<typeof queueView>> {
  return viewQueue(ctx, parseQueue(await ctx.db.$transaction(work)));
}

export const createQueue = defineUseCase({
  summary: "Create a review queue. It takes judgments from now on; fill it to take earlier ones",
  permission: "configure",
  input: queueSettingsSchema.extend({ ...queueNameField, evaluator: nameSchema }),
  output: queueView,
  run: (ctx, { name, evaluator, ...settings }) =>
    change(ctx, async (tx) => {
      const org_id = ctx.orgId;
      const stored = await tx.evaluator.findUnique({ where: { org_id_name: { org_id, name: evaluator } } });
      if (!stored) throw invalidField("evaluator", "issue.no_evaluator", { name: evaluator });
      const [queue] = await tx.reviewQueue.createManyAndReturn({
        data: { org_id, name, evaluator_id: stored.id, settings, created_at: ctx.now() },
        skipDuplicates: true,
      });
      if (!queue) throw invalidField("name", "issue.queue_taken", { name });
      await recordAudit(tx, ctx, { action: "review_queue.created", subject: name, after: { evaluator, ...settings } });
      return queue;
    }),
});

export const updateQueue = defineUseCase({
  summary: "Replace a queue's settings, and open it again if it was retired. The items that it has stay",
  permission: "configure",
  input: queueSettingsSchema.extend({ ...queueNameField, ...baseField }),
  output: queueView,
  run: (ctx, { name, base, ...given }) =>
    change(ctx, async (tx) => {
      await lockQueue(tx, (await loadQueue(tx, ctx.orgId, name)).id);
      const { id, settings: before, retired_at, gate } = await loadQueue(tx, ctx.orgId, name);
      const settings = gate ? { ...given, ...TAKES_NOTHING } : given;
      refuseConflicts(base, { ...before, retired_at: retired_at?.toISOString() }, { ...settings, retired_at: null });
      // An item that someone has reviewed keeps the number that it began with.
      await execute(tx)`
        UPDATE review_items SET reviewers = ${settings.reviewers} WHERE id IN (
          SELECT id FROM review_items item
          WHERE queue_id = ${id}::uuid AND status = 'open' AND reviewers <> ${settings.reviewers}
            AND NOT EXISTS (SELECT FROM review_turns WHERE item_id = item.id AND status = 'submitted')
          ORDER BY execution_id FOR NO KEY UPDATE
        )`;
      await recordAudit(tx, ctx, { action: "review_queue.updated", subject: name, before, after: settings });
      return tx.reviewQueue.update({ where: { id }, data: { settings, retired_at: null } });
    }),
});

export const retireQueue = defineUseCase({
  summary: "Retire a queue: it takes and hands out no more items. Its labels stay",
  permission: "configure",
  input: z.strictObject(queueNameField),
  output: queueView,
  run: (ctx, { name }) =>
    change(ctx, async (tx) => {
      const { id, retired_at } = await loadQueue(tx, ctx.orgId, name);
      if (!retired_at) await recordAudit(tx, ctx, { action: "review_queue.retired", subject: name });
      return tx.reviewQueue.update({ where: { id }, data: { retired_at: retired_at ?? ctx.now() } });
    }),
});

const STEP_SIZE = 5000;

export const fillQueue = defineUseCase({
  summary:
    "Offer a queue the evaluations that already exist, newest first and 5,000 a call. Repeating adds nothing twice",
  permission: "configure",
  input: z.strictObject({
    ...queueNameField,
    from: dateRangeFields.from.describe("Only those made from this time on."),
    cursor: z.guid().optional().describe("The next_cursor of the call before."),
  }),
  output: z.object({ examined: z.int(), added: z.int(), next_cursor: z.string().nullable() }),
  async run(ctx, { name, from, cursor }) {
    const queue = await loadQueue(ctx.db, ctx.orgId, name);
    refuseRetired(queue);
    const where = { evaluator_id: queue.evaluator_id, id: { lt: cursor }, created_at: { gte: from } };
    const step = await ctx.db.evaluation.findMany({
      where,
      select: { id: true },
      orderBy: { id: "desc" },
      take: STEP_SIZE,
    });
    const ids = step.map(({ id }) => id);
    const added = await ctx.db.$transaction(async (tx) => {
      // Or an item could be added just after an erasure had withdrawn the others.
      await shareGovernance(tx, ctx.orgId);
      return routeToQueue(tx, queue, ids, ctx.now());
    });
    return { examined: ids.length, added, next_cursor: ids[STEP_SIZE - 1] ?? null };
  },
});
