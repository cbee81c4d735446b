import { type Sql, sql } from "#platform/database/sql";

/** A condition on `review_items item`: someone has skipped it, even if they have since taken it back. */
export const WAS_SKIPPED = sql`EXISTS (SELECT FROM review_turns WHERE item_id = item.id AND was_skipped)`;

/**
 * The items that queues drew at random and that reviewers have reached for this measure, as `item` and its `queue`. An
 * item that was answered before it was drawn is included, or the random labels would lack exactly the flagged runs. One
 * that still waits is left out, even if its run was labelled elsewhere, or they would hold too many of those.
 */
export function reachedDraws(measure: Sql): Sql {
  return sql`review_items item JOIN review_queues queue ON queue.id = item.queue_id AND item.probability IS NOT NULL
    AND CASE item.status WHEN 'open' THEN ${WAS_SKIPPED}
        ELSE EXISTS (SELECT FROM labels answer WHERE answer.item_id = item.id AND answer.measure = ${measure}) END`;
}
