import { z } from "zod";
import { routeToQueue } from "#pipeline/judging/route-evaluations";
import { shareGovernance } from "#platform/database/locks";
import { dateRangeFields } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { loadQueue, queueNameField, refuseRetired } from "#records/labels/stored-queue";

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
