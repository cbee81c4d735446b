// What trying a prompt on some runs takes from the calibration of later versions.
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryColumn, queryRows, type Sql, sql } from "#platform/database/sql";
import { findSurplus } from "#records/calibration/leave-out-tuned";
import { GOLD_LABELS } from "#records/labels/gold-labels";
import { marksOn, SIBLING_KEYS, type Tried } from "#records/workbench/tuning-marks";
import { isOutsideHoldout, type Workbench } from "./open-workbench.ts";

/** For `executions x`: an order that has nothing to do with what a run holds, or with how it was judged. */
export const BLIND_ORDER = sql`md5(x.id::text)`;

const calibratingOf = ({ evaluator }: Workbench): Sql => sql`
  ${GOLD_LABELS} gold JOIN executions x ON x.id = gold.execution_id
  WHERE gold.evaluator_id = ${evaluator.id}::uuid AND gold.selection <> 'targeted' AND NOT x.superseded`;

const MARKS = marksOn(sql`gold.evaluator_id`);

/** Runs are blind up to the first gap in the order, however they were pinned. So unpinning some can't pick the rest. */
export async function toTried(db: Transaction, workbench: Workbench, ids: bigint[]): Promise<Tried> {
  const blindIds = await queryColumn(db, z.bigint())`
    SELECT id FROM (
      SELECT x.id, bool_and(x.id = ANY(${ids}::bigint[])) OVER (ORDER BY ${BLIND_ORDER}) AS is_blind
      FROM ${calibratingOf(workbench)} AND NOT EXISTS (${MARKS})
        AND x.erased_at IS NULL AND ${isOutsideHoldout(workbench.evaluator.org_id)}
    ) labelled WHERE is_blind`;
  return { ids, blindIds };
}

export const labelCostView = z.object({
  calibrating_labels: z
    .int()
    .describe("Random and by-class labels on the runs that this marks. They won't calibrate later versions."),
  rebalanced_labels: z
    .int()
    .describe(
      "Others that will then be left out too, because tuning took more than its share of a version's mistakes.",
    ),
  remaining_labels: z.int().describe("Those that can still calibrate a later version, over all measures."),
});

const labelRow = z.object({
  place: z.number(),
  measure: z.string(),
  value: z.unknown(),
  wasTuned: z.boolean(),
  isTuned: z.boolean(),
  isBlind: z.boolean(),
});

export async function forecastLabels(
  db: Transaction,
  workbench: Workbench,
  { ids, blindIds }: Tried,
): Promise<z.output<typeof labelCostView>> {
  const { measures } = workbench.columns[0].definition;
  const isSiblingOf = (some: bigint[]): Sql =>
    sql`${SIBLING_KEYS} && ARRAY(SELECT unnest(${SIBLING_KEYS}) FROM executions x WHERE x.id = ANY(${some}::bigint[]))`;
  const labels = await queryRows(db, labelRow)`
    SELECT x.id::float8 AS place, gold.measure, gold.value, EXISTS (${MARKS}) AS "wasTuned",
           EXISTS (${MARKS}) OR ${isSiblingOf(ids)} AS "isTuned",
           EXISTS (${MARKS} AND mark.is_blind) OR ${isSiblingOf(blindIds)} AS "isBlind"
    FROM ${calibratingOf(workbench)} AND gold.measure = ANY(${measures.map(({ name }) => name)}::text[])`;
  const versions = sql`SELECT id FROM evaluator_versions WHERE evaluator_id = ${workbench.evaluator.id}::uuid`;
  let rebalanced = 0;
  for (const measure of measures) {
    const own = labels.filter((label) => label.measure === measure.name);
    rebalanced += (await findSurplus(db, versions, measure, own)).size;
  }
  return {
    calibrating_labels: labels.filter(({ isTuned, wasTuned }) => isTuned && !wasTuned).length,
    rebalanced_labels: rebalanced,
    remaining_labels: labels.filter(({ isTuned }) => !isTuned).length - rebalanced,
  };
}
