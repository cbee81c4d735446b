import { queueSettingsSchema, type ReviewReason, TAKES_NOTHING } from "@crivo/core/review/queue";
import { v7 as uuid } from "uuid";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { lockNamed, shareGovernance } from "#platform/database/locks";
import { execute, queryColumn, rowsOf, sql } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { reachedGateDraws } from "#records/labels/drawn-items";
import { WAITING_LABELS } from "#records/labels/gold-labels";
import { loadQueue, lockQueue, type StoredGate, type StoredQueue } from "#records/labels/stored-queue";

/** The last two are set for a run that is drawn. */
export type WantedItem = {
  evaluation_id: string;
  reason: ReviewReason;
  probability: number | null;
  position: number | null;
};

export type QueuePurpose = Omit<StoredGate, "counts_from">;

/** Finds or makes the one queue of an agent version, a policy and an evaluator version, and locks it. */
export async function lockGateQueue(
  tx: Transaction,
  { orgId, now }: Context,
  evaluator_id: string,
  purpose: QueuePurpose,
): Promise<StoredQueue> {
  const { agent, version, policy, evaluator_version_id } = purpose;
  await lockNamed(tx, `gate-queues:${orgId}`);
  let [name] = await queryColumn(tx, z.string())`
    SELECT name FROM review_queues WHERE evaluator_id = ${evaluator_id}::uuid
      AND gate @> ${JSON.stringify({ agent, version, policy, evaluator_version_id })}::jsonb`;
  const stem = [agent, version, policy].map((part) => part.slice(0, 60).toWellFormed().trim()).join("-");
  const settings = queueSettingsSchema.parse(TAKES_NOTHING);
  const fields = { org_id: orgId, evaluator_id, settings, created_at: now(), asked_at: now() };
  for (let number = 1; name === undefined; number++) {
    const data = { ...fields, name: number > 1 ? `${stem}-${number}` : stem, gate: { ...purpose, counts_from: 0 } };
    const { count } = await tx.reviewQueue.createMany({ data, skipDuplicates: true });
    if (count > 0) name = data.name;
  }
  await lockQueue(tx, (await loadQueue(tx, orgId, name)).id);
  // Or an item could be added just after an erasure had withdrawn the others.
  await shareGovernance(tx, orgId);
  return loadQueue(tx, orgId, name);
}

/** Has the queue ask for just these runs. Whatever people have answered, skipped or reserved stays. */
export async function refillGateQueue(
  tx: Transaction,
  { id, evaluator_id, settings }: StoredQueue,
  gate: StoredGate,
  wanted: WantedItem[],
  now: Date,
): Promise<void> {
  const inQueue = sql`item.queue_id = ${id}::uuid`;
  // The earlier draw ends where reviewers had got to.
  await execute(tx)`
    WITH reached AS MATERIALIZED (${reachedGateDraws(sql`queue.id = ${id}::uuid`)})
    UPDATE review_items item SET reached_probability = reached.probability FROM reached WHERE item.id = reached.id`;
  await execute(tx)`
    UPDATE review_items item
    SET probability = reached_probability, position = CASE WHEN reached_probability IS NOT NULL THEN position END
    WHERE ${inQueue} AND probability IS DISTINCT FROM reached_probability`;
  await execute(tx)`
    DELETE FROM review_items item
    WHERE ${inQueue} AND status = 'open' AND probability IS NULL AND NOT EXISTS (SELECT FROM review_turns WHERE item_id = item.id)
      AND evaluation_id <> ALL(${wanted.map(({ evaluation_id }) => evaluation_id)}::uuid[])`;
  await tx.reviewQueue.update({ where: { id }, data: { gate, asked_at: now, retired_at: null } });

  const rows = wanted.map((item) => ({ ...item, id: uuid() }));
  const columns = sql`id uuid, evaluation_id uuid, reason text, probability float8, position float8`;
  const answers = sql`(SELECT count(*)::int FROM review_turns WHERE item_id = item.id AND status = 'submitted')`;
  // Its label was rejected or retracted, so it takes one more person.
  const isUndone = sql`item.status = 'done' AND excluded.status = 'open'
    AND NOT EXISTS (SELECT FROM review_turns WHERE item_id = item.id AND task = 'adjudication')
    AND NOT EXISTS (SELECT FROM ${WAITING_LABELS} waiting WHERE execution_id = item.execution_id AND evaluator_id = ${evaluator_id}::uuid)`;
  const isLabelledElsewhere = sql`item.status = 'open' AND excluded.status = 'done'
    AND NOT EXISTS (SELECT FROM review_turns WHERE item_id = item.id AND status <> 'skipped')`;
  const changes = sql`(${isUndone}) OR (${isLabelledElsewhere})`;
  await execute(tx)`
    INSERT INTO review_items AS item (id, queue_id, evaluation_id, execution_id, agent_id, holdout, reasons, probability,
                                      position, reviewers, status, created_at, finished_at)
    SELECT given.id, ${id}::uuid, e.id, x.id, x.agent_id, x.holdout, ARRAY[given.reason], given.probability, given.position,
           ${settings.reviewers}::int, state.status, ${now}::timestamptz, CASE WHEN state.status <> 'open' THEN ${now}::timestamptz END
    FROM ${rowsOf(rows, sql`given`, columns)}
    JOIN evaluations e ON e.id = given.evaluation_id JOIN executions x ON x.id = e.execution_id, LATERAL (
      SELECT CASE WHEN jsonb_exists_all(e.label_scores, ${gate.measures}::text[]) THEN 'done'
                  WHEN x.erased_at IS NOT NULL THEN 'withdrawn' ELSE 'open' END AS status
    ) state ORDER BY x.id
    ON CONFLICT (queue_id, execution_id) DO UPDATE
    SET reasons = ARRAY(SELECT DISTINCT unnest(item.reasons || excluded.reasons) ORDER BY 1),
        probability = greatest(item.probability, excluded.probability), position = coalesce(excluded.position, item.position),
        reviewers = CASE WHEN ${isUndone} THEN greatest(excluded.reviewers, ${answers} + 1) ELSE item.reviewers END,
        status = CASE WHEN ${changes} THEN excluded.status ELSE item.status END,
        finished_at = CASE WHEN ${changes} THEN excluded.finished_at ELSE item.finished_at END`;
}
