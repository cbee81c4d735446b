import { storedScoreSchema } from "@crivo/core/evaluators/measure";
import { selectionSchema } from "@crivo/core/labels/label";
import { z } from "zod";
import { sql } from "#platform/database/sql";
import { signatureSchema } from "#platform/use-cases/actor";

export const goldLabelRow = z.object({
  id: z.string(),
  execution_id: z.bigint(),
  evaluator_id: z.string(),
  measure: z.string(),
  /** Valid when it was given. A later version of the measure may have another range, so pass it through `readScore`. */
  value: storedScoreSchema,
  rationale: z.string().nullable(),
  selection: selectionSchema,
  /** With `random`, the chance that the execution had of being chosen. Null if the sender gave none. */
  probability: z.number().nullable(),
  created_at: z.date(),
});
export type GoldLabel = z.output<typeof goldLabelRow>;

/** Any row of `labels`. A retraction has no value. */
export const labelRow = goldLabelRow.extend({
  value: storedScoreSchema.nullable(),
  source: z.string(),
  annotator: z.string().nullable(),
  item_id: z.string().nullable(),
  created_by: signatureSchema,
});
export type WaitingLabel = z.output<typeof labelRow>;

/**
 * The labels that came after `label` for its execution, evaluator and measure. Only the execution is compared with `=`:
 * just after a large import, the planner would otherwise read all of the evaluator's labels for each one.
 */
const LATER_LABELS = sql`
  SELECT FROM labels later
  WHERE later.execution_id = label.execution_id AND later.evaluator_id IS NOT DISTINCT FROM label.evaluator_id
    AND later.measure IS NOT DISTINCT FROM label.measure AND later.seq > label.seq`;

/**
 * The labels that count. For each execution, evaluator and measure that is the last that decides, unless it is a
 * retraction. With four eyes on, a label decides only once two people stand behind it.
 * Use it as a table, as in `FROM ${GOLD_LABELS} gold`. Its rows are `GoldLabel`s.
 */
export const GOLD_LABELS = sql`(
  SELECT id, org_id, execution_id, agent_id, evaluator_id, measure, value, rationale, selection, probability, created_at
  FROM labels label
  WHERE decides AND value IS NOT NULL AND NOT EXISTS (${LATER_LABELS} AND later.decides)
)`;

/**
 * In the same shape and with all of a label's columns, those that wait for a second person, retractions too. They count
 * for nothing in a version's favour. One that a later gold label or its own author has replaced is left out.
 */
export const WAITING_LABELS = sql`(
  SELECT label.* FROM change_requests request JOIN labels label ON label.request_id = request.id
  WHERE request.status = 'pending' AND request.kind = 'labels' AND request.org_id = label.org_id AND NOT EXISTS (
    ${LATER_LABELS} AND (later.decides OR (later.request_id IS NOT NULL AND later.created_by -> 'id' = label.created_by -> 'id'))
  )
)`;
