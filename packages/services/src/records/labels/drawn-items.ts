import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows, type Sql, sql } from "#platform/database/sql";

/** A condition on `review_items item`: someone has skipped it, even if they have since taken it back. */
export const WAS_SKIPPED = sql`EXISTS (SELECT FROM review_turns WHERE item_id = item.id AND was_skipped)`;

/**
 * The items that queues drew from arriving judgments and that reviewers have reached for this measure, as `item` and its
 * `queue`. An item that was answered before it was drawn is included, or the random labels would lack exactly the flagged
 * runs. One that still waits is left out, even if its run was labelled elsewhere, or they would hold too many of those.
 */
export function reachedDraws(measure: Sql): Sql {
  return sql`review_items item JOIN review_queues queue ON queue.id = item.queue_id AND item.probability IS NOT NULL AND queue.gate IS NULL
    AND CASE item.status WHEN 'open' THEN ${WAS_SKIPPED}
        ELSE EXISTS (SELECT FROM labels answer WHERE answer.item_id = item.id AND answer.measure = ${measure}) END`;
}

/** For an `item` of a gate's `queue`: nobody has come to it, or its answer is not settled or waits for a second person. */
const STILL_WAITS = sql`item.status <> 'withdrawn' AND NOT ${WAS_SKIPPED} AND (item.status = 'open' OR EXISTS (
  SELECT FROM jsonb_array_elements_text(queue.gate -> 'measures') asked WHERE NOT EXISTS (
    SELECT FROM labels WHERE execution_id = item.execution_id AND evaluator_id IS NOT DISTINCT FROM queue.evaluator_id
      AND measure IS NOT DISTINCT FROM asked AND decides
  )
)) AND NOT (SELECT superseded FROM executions WHERE id = item.execution_id)`;

/**
 * The items of the gates' queues that meet a condition on `queue`, as `id`, `execution_id` and `probability`. A draw
 * counts up to its first item that still waits, whose position is then the chance of those before it. So a run that was
 * labelled earlier counts when its turn comes, and no sooner. What has counted before the draw was changed stays.
 */
export function reachedGateDraws(where: Sql): Sql {
  return sql`
    SELECT id, execution_id, probability FROM (
      SELECT id, execution_id, greatest(reached_probability, CASE
        WHEN frontier IS NULL OR frontier > greatest(position, counts_from) THEN least(probability, frontier)
      END) AS probability
      FROM (
        SELECT item.*, (queue.gate ->> 'counts_from')::float8 AS counts_from,
               min(item.position) FILTER (WHERE ${STILL_WAITS}) OVER (PARTITION BY queue.id) AS frontier
        FROM review_queues queue JOIN review_items item ON item.queue_id = queue.id AND item.probability IS NOT NULL
        WHERE queue.gate IS NOT NULL AND ${where}
      ) item
    ) item WHERE probability IS NOT NULL`;
}

/** The oldest waiting items of a queue that are looked at, so that the gate's time does not grow with a backlog. */
const MOST_WAITING = 5000;

/** When a drawn item was reached, and where it stands in its queue's order. */
export const turnRow = z.object({ queue_id: z.string(), position: z.number().nullable(), at: z.coerce.date() });
type Turn = z.output<typeof turnRow>;

/** Gives how far reviewers have got in the order of the items that were there at an item's turn: 1 if through them all. */
export async function loadReach(db: Transaction, queueIds: string[]): Promise<(turn: Turn) => number> {
  if (queueIds.length === 0) return () => 1;
  // Only the items that lie before all older ones can be the first that waits.
  const firsts = await queryRows(db, turnRow.extend({ position: z.number() }))`
    SELECT queue_id, position, created_at AS at FROM (
      SELECT waiting.*, min(position) OVER (PARTITION BY queue_id ORDER BY waiting.id) AS first
      FROM unnest(${queueIds}::uuid[]) queue (id), LATERAL (
        SELECT id, queue_id, position, created_at FROM review_items item
        WHERE queue_id = queue.id AND status = 'open' AND position IS NOT NULL AND NOT holdout
          AND NOT EXISTS (SELECT FROM review_turns WHERE item_id = item.id AND (was_skipped OR status = 'reserved'))
          AND NOT (SELECT superseded FROM executions WHERE id = item.execution_id)
        ORDER BY id LIMIT ${MOST_WAITING}
      ) waiting
    ) waiting WHERE position = first ORDER BY position`;
  return ({ queue_id, position, at }) => {
    const reach = firsts.find((first) => first.queue_id === queue_id && first.at <= at)?.position ?? 1;
    // One beyond it was answered before it was drawn, so the order played no part.
    return position !== null && position < reach ? reach : 1;
  };
}
