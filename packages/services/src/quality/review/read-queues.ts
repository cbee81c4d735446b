import { unitSchema } from "@crivo/core/evaluators/unit";
import { itemStatusSchema, queueGateSchema, queueSettingsSchema, reviewReasonSchema } from "@crivo/core/review/queue";
import { fleissKappa } from "@crivo/core/statistics/fleiss-kappa";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { COUNT, kysely } from "#platform/database/kysely";
import { queryRow, queryRows } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { pageFields, pageOf, queryPage, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { toView } from "#platform/use-cases/view";
import {
  listedQueues,
  loadQueue,
  parseQueue,
  queueNameField,
  type StoredQueue,
  visibleItems,
} from "#records/labels/stored-queue";
import { loadSubjectsOf, subjectView } from "#records/subjects/subject-view";

const agreementView = z.object({
  measure: z.string(),
  items: z.int().describe("Those that two or three people have reviewed."),
  unanimous: z.int(),
  kappa: z.number().nullable().describe("Fleiss' kappa. Null when every review gave the same value."),
});

/** Only items that have all their reviews count, or a change in the figures would tell a reviewer what another said. */
async function readAgreement(ctx: Context, queueId: string): Promise<z.output<typeof agreementView>[]> {
  const rows = await queryRows(ctx.db, z.object({ measure: z.string(), ratings: z.array(z.string()) }))`
    SELECT label.measure, array_agg(label.value::text) AS ratings
    FROM review_items item JOIN labels label ON label.item_id = item.id AND label.kind = 'review'
    WHERE item.queue_id = ${queueId}::uuid AND item.status IN ('adjudicating', 'done') AND item.reviewers > 1 AND ${await visibleItems(ctx)}
    GROUP BY label.measure, item.id ORDER BY label.measure`;
  return [...Map.groupBy(rows, ({ measure }) => measure)].map(([measure, items]) => ({
    measure,
    items: items.length,
    unanimous: items.filter(({ ratings }) => new Set(ratings).size === 1).length,
    kappa: fleissKappa(items.map(({ ratings }) => ratings)),
  }));
}

const countsView = z.object({ open: z.int(), adjudicating: z.int(), done: z.int() });

export const queueView = z.object({
  name: z.string(),
  evaluator: z.string(),
  unit: unitSchema.describe("What its evaluator scores."),
  ...queueSettingsSchema.shape,
  confidence_below: z.number(),
  spot_check: z.number(),
  random_share: z.number(),
  gate: queueGateSchema.nullable().describe("Set if it holds just the runs that this policy's plan needs."),
  items: countsView,
  created_at: z.iso.datetime(),
  retired_at: z.iso.datetime().nullable(),
});

export async function viewQueue(ctx: Context, queue: StoredQueue): Promise<z.output<typeof queueView>> {
  const { evaluator, unit, ...items } = await queryRow(
    ctx.db,
    countsView.extend({ evaluator: z.string(), unit: unitSchema }),
  )`
    SELECT count(*) FILTER (WHERE status = 'open')::int AS open,
           count(*) FILTER (WHERE status = 'adjudicating')::int AS adjudicating,
           count(*) FILTER (WHERE status = 'done')::int AS done,
           (SELECT name FROM evaluators WHERE id = ${queue.evaluator_id}::uuid) AS evaluator,
           (SELECT unit FROM evaluators WHERE id = ${queue.evaluator_id}::uuid) AS unit
    FROM review_items item WHERE queue_id = ${queue.id}::uuid AND ${await visibleItems(ctx)}`;
  const times = { created_at: queue.created_at.toISOString(), retired_at: queue.retired_at?.toISOString() ?? null };
  const gate = queue.gate && toView(queueGateSchema, queue.gate);
  return { name: queue.name, evaluator, unit, ...queue.settings, gate, items, ...times };
}

export const listQueues = defineUseCase({
  summary: "List review queues, the retired ones last. A gate's queue is listed only while it has work",
  permission: "read",
  input: z.strictObject({ evaluator: nameSchema.optional(), ...pageFields }),
  output: pageOf(queueView),
  async run(ctx, input) {
    const { db, orgId } = ctx;
    const named = input.evaluator && (await db.evaluator.findMany({ where: { org_id: orgId, name: input.evaluator } }));
    const where = { ...listedQueues(ctx), ...(named && { evaluator_id: { in: named.map(({ id }) => id) } }) };
    const queues = await db.reviewQueue.findMany({
      where,
      orderBy: [{ retired_at: { sort: "desc", nulls: "first" } }, { name: "asc" }],
      ...rangeOf(input),
    });
    const rows = [];
    for (const queue of queues) rows.push(await viewQueue(ctx, parseQueue(queue)));
    return toPage(input, rows, await db.reviewQueue.count({ where }));
  },
});

export const getQueue = defineUseCase({
  summary: "Get a review queue, with the agreement among its reviewers",
  permission: "read",
  input: z.strictObject(queueNameField),
  output: queueView.extend({ agreement: z.array(agreementView) }),
  async run(ctx, { name }) {
    const queue = await loadQueue(ctx.db, ctx.orgId, name);
    return { ...(await viewQueue(ctx, queue)), agreement: await readAgreement(ctx, queue.id) };
  },
});

const itemView = z.object({
  id: z.string(),
  status: itemStatusSchema,
  reviews: z.int(),
  reviewers: z.int(),
  evaluation_id: z
    .string()
    .nullable()
    .describe("Null until the item is done; so is all that names it, and its reasons."),
  execution_id: z.string().nullable(),
  ...subjectView.shape,
  reasons: z.array(reviewReasonSchema).nullable(),
  created_at: z.iso.datetime(),
  finished_at: z.iso.datetime().nullable(),
});

export const listItems = defineUseCase({
  summary: "List a queue's items. Why one came, and what it is about, stay hidden until it is done",
  permission: "read",
  input: z.strictObject({ ...queueNameField, status: itemStatusSchema.optional(), ...pageFields }),
  output: pageOf(itemView),
  async run(ctx, input) {
    const queue = await loadQueue(ctx.db, ctx.orgId, input.name);
    const items = kysely(ctx.db)
      .selectFrom("review_items as item")
      .select(["id", "status", "reviewers", "evaluation_id", "reasons", "created_at", "finished_at"])
      .select((eb) => [
        eb.selectFrom("executions").select("external_id").whereRef("id", "=", "item.execution_id").as("execution_id"),
        eb
          .selectFrom("review_turns as turn")
          .select(COUNT)
          .whereRef("turn.item_id", "=", "item.id")
          .where("turn.task", "=", "review")
          .where("turn.status", "=", "submitted")
          .as("reviews"),
      ])
      .where((eb) => eb.and({ queue_id: queue.id, status: input.status }))
      .where(await visibleItems(ctx));
    const hidden = {
      evaluation_id: null,
      execution_id: null,
      conversation_id: null,
      turns: null,
      step: null,
      reasons: null,
    };
    const page = await queryPage(items.orderBy("id", "desc"), input, (row) => row);
    const subjectOf = await loadSubjectsOf(
      ctx.db,
      ctx.orgId,
      "review_items",
      page.data.map(({ id }) => id),
    );
    const data = page.data.map((row) =>
      toView(itemView, { ...row, ...subjectOf(row.id), ...(row.status !== "done" && hidden) }),
    );
    return { ...page, data };
  },
});
