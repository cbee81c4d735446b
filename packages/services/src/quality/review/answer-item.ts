import { type Measure, rangeOf, type Score } from "@crivo/core/evaluators/measure";
import { labelValueSchema, rationaleSchema, readLabelValue } from "@crivo/core/labels/label";
import { PREFERENCE_MEASURE, toWinner } from "@crivo/core/review/pair-order";
import { type Issue, issueAt } from "@crivo/core/values/issues";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import type { ReviewItem, ReviewTurn } from "#generated/client";
import { recordAudit } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { hasRows, queryColumn } from "#platform/database/sql";
import { invalidFields, notFound, serviceError } from "#platform/errors";
import { requirePerson } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { appendLabels, lockLabels } from "#quality/labels/append-labels";
import type { LabelDraft } from "#records/labels/label-draft";
import { loadQueue, lockQueue, refuseRetired, type StoredQueue, visibleItems } from "#records/labels/stored-queue";
import { hasPlaceFor } from "./claim-item.ts";
import { loadQuestion, valuesOf } from "./show-item.ts";

type Held = { queue: StoredQueue; item: ReviewItem; turn: ReviewTurn };

/** Runs `work` on an item that the caller has reserved and not yet answered, and then closes their turn. */
async function endTurn(
  ctx: Context,
  id: string,
  status: "submitted" | "skipped",
  work?: (tx: Transaction, held: Held) => Promise<void>,
): Promise<{ id: string }> {
  const user_id = requirePerson(ctx.actor);
  const [name] = await queryColumn(ctx.db, z.string())`
    SELECT queue.name FROM review_items item JOIN review_queues queue ON queue.id = item.queue_id
    WHERE item.id = ${id}::uuid AND queue.org_id = ${ctx.orgId}::uuid AND ${await visibleItems(ctx)}`;
  if (!name) throw notFound("review_item", id);
  const queue = await loadQueue(ctx.db, ctx.orgId, name);
  refuseRetired(queue);

  await ctx.db.$transaction(async (tx) => {
    await lockQueue(tx, queue.id);
    const { turns, ...item } = await tx.reviewItem.findUniqueOrThrow({
      where: { id },
      include: { turns: { where: { user_id } } },
    });
    if (item.status === "withdrawn") throw serviceError("content_erased.item");
    const task = item.status === "open" ? "review" : "adjudication";
    const turn = turns.find((one) => one.task === task && one.status === "reserved");
    if (!turn || item.status === "done")
      throw serviceError(turns.some((one) => one.status === "submitted") ? "already_reviewed" : "not_reserved");
    await work?.(tx, { queue, item, turn });
    const data = { status, was_skipped: turn.was_skipped || status === "skipped" };
    await tx.reviewTurn.update({ where: { item_id_task_user_id: { item_id: id, task, user_id } }, data });
  });
  return { id };
}

export const skipItem = defineUseCase({
  summary: "Give a reserved item back. It goes to others, and not to you again unless you ask",
  permission: "labels:write",
  input: z.strictObject({ id: z.guid() }),
  output: z.object({ id: z.string() }),
  run: (ctx, { id }) => endTurn(ctx, id, "skipped"),
});

export const submitReview = defineUseCase({
  summary: "Answer a reserved item, as its reviewer or its adjudicator. The reply tells nothing of what others said",
  permission: "labels:write",
  input: z.strictObject({
    id: z.guid(),
    values: z.record(nameSchema, labelValueSchema).describe("One for each measure of the item's rubric."),
    rationale: rationaleSchema.optional(),
  }),
  output: z.object({ id: z.string() }),
  run: (ctx, { id, values, rationale }) =>
    endTurn(ctx, id, "submitted", async (tx, held) => {
      // An expired reservation is still accepted if nobody else has taken the place.
      const isFree = await hasRows(tx)`
        SELECT 1 FROM review_items item WHERE id = ${id}::uuid AND ${hasPlaceFor(held.turn.user_id, ctx.now())}`;
      if (!isFree) throw serviceError("not_reserved.ran_out");
      await recordAnswer(tx, ctx, held, values, rationale || null);
    }),
});

async function recordAnswer(
  tx: Transaction,
  ctx: Context,
  { queue, item, turn }: Held,
  given: Record<string, Score>,
  rationale: string | null,
): Promise<void> {
  const { measures, baselineExecutionId, votes } = await loadQuestion(tx, item);
  const isPair = baselineExecutionId !== null;
  const isReview = turn.task === "review";
  const isLast = !isReview || new Set(votes.map(({ user_id }) => user_id)).size + 1 >= item.reviewers;
  const drafts = readAnswers(isPair ? [PREFERENCE_MEASURE] : measures, given).map(([measure, answer]): LabelDraft => {
    const value = isPair ? toWinner(answer, turn.swapped) : answer;
    return {
      execution_id: item.execution_id,
      agent_id: item.agent_id,
      evaluator_id: queue.evaluator_id,
      measure,
      value,
      rationale,
      source: "person",
      annotator: null,
      kind: isReview ? "review" : "adjudication",
      decides: !isReview || (isLast && valuesOf(votes, measure).every((other) => other === value)),
      selection: item.probability === null ? "targeted" : "random",
      probability: item.probability,
      item_id: item.id,
    };
  });
  await lockLabels(tx, ctx.orgId);
  await appendLabels(tx, ctx, drafts);
  if (!isLast) return;

  const gold = drafts.filter(({ decides }) => decides);
  const data = gold.length === drafts.length ? { status: "done", finished_at: ctx.now() } : { status: "adjudicating" };
  await tx.reviewItem.updateMany({ where: { id: item.id, status: { not: "withdrawn" } }, data });
  if (gold.length === 0) return;
  const after = { queue: queue.name, measures: gold.map(({ measure }) => measure) };
  await recordAudit(tx, ctx, { action: `review_item.${isReview ? "agreed" : "adjudicated"}`, subject: item.id, after });
}

function readAnswers(measures: Measure[], given: Record<string, Score>): [string, Score][] {
  const names = measures.map(({ name }) => name);
  const issues: Issue[] = Object.keys(given)
    .filter((name) => !names.includes(name))
    .map((name) => issueAt(`values.${name}`, "issue.not_asked", { names }));
  const answers = measures.flatMap((measure): [string, Score][] => {
    const value = given[measure.name];
    const score = value === undefined ? undefined : readLabelValue(measure, value);
    if (score !== undefined) return [[measure.name, score]];
    issues.push(issueAt(`values.${measure.name}`, "issue.in_range", { range: rangeOf(measure) }));
    return [];
  });
  if (issues.length > 0) throw invalidFields(issues);
  return answers;
}
