import { compareScores } from "@crivo/core/calibration/categories";
import { isSevere } from "@crivo/core/calibration/figures";
import { readScore, scoresSchema } from "@crivo/core/evaluators/measure";
import { passes, scoredMeasures } from "@crivo/core/evaluators/passing";
import { nameSchema } from "@crivo/core/values/text";
import { MOST_PINNED } from "@crivo/core/workbench/limits";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { allOf, queryColumn, queryRows, type Sql, sql } from "#platform/database/sql";
import { samplingOf } from "#records/evaluators/stored-evaluator";
import { GOLD_LABELS } from "#records/labels/gold-labels";
import type { Workbench } from "./open-workbench.ts";
import { BLIND_ORDER } from "./spend-labels.ts";

export const drawSchema = z.strictObject({
  filter: z
    .enum(["recent", "labelled", "flagged", "disagreeing"])
    .describe("`flagged` by the current version, or `disagreeing` between it and a gold label."),
  count: z.int().min(1).max(MOST_PINNED),
  agent: nameSchema.optional(),
});

/** How many of the newest judgments or labels are looked through. */
const MOST_SEARCHED = 10_000;

type Draw = (db: Transaction, workbench: Workbench, where: Sql) => Promise<bigint[]>;

/** Each gives rows of `executions x` that meet `where`, the likeliest first, and may give one twice. */
const DRAWS: Record<z.output<typeof drawSchema>["filter"], Draw> = {
  recent(db, { evaluator }, where) {
    const agents = samplingOf(evaluator.sampling_revision)?.only;
    const isOwn =
      agents && sql`x.agent_id IN (SELECT id FROM agents WHERE org_id = x.org_id AND name = ANY(${agents}::text[]))`;
    // A conversation or a step has its content only once something has evaluated it.
    const from =
      evaluator.unit === "execution"
        ? sql`executions x WHERE ${allOf(where, isOwn)} AND x.experiment_id IS NULL ORDER BY x.id DESC`
        : sql`evaluations e JOIN executions x ON x.id = e.execution_id
              WHERE e.evaluator_id = ${evaluator.id}::uuid AND ${where} ORDER BY e.id DESC`;
    return queryColumn(db, z.bigint())`SELECT x.id FROM ${from} LIMIT ${10 * MOST_PINNED}`;
  },
  labelled: async (...question) => (await readLabelled(...question)).map(({ id }) => id),
  async disagreeing(db, workbench, where) {
    const { measures } = workbench.columns[0].definition;
    const differing = (await readLabelled(db, workbench, where)).filter(({ measure: name, value, scores }) =>
      scoredMeasures(measures, scores).some(({ measure, score }) => {
        const label = measure.name === name ? readScore(measure, value) : undefined;
        return label !== undefined && compareScores(measure, score, label) !== 0;
      }),
    );
    return differing.map(({ id }) => id);
  },
  async flagged(db, { evaluator, version, columns: [first] }, where) {
    const rows = await queryRows(db, z.object({ id: z.bigint(), scores: scoresSchema, breaches: z.boolean() }))`
      SELECT x.id, e.scores, EXISTS (SELECT FROM breaches WHERE evaluation_id = e.id) AS breaches
      FROM evaluations e JOIN executions x ON x.id = e.execution_id
      WHERE e.evaluator_id = ${evaluator.id}::uuid AND e.evaluator_version_id = ${version.id}::uuid AND e.status = 'scored' AND ${where}
      ORDER BY e.id DESC LIMIT ${MOST_SEARCHED}`;
    const flagged = rows.filter(
      ({ scores, breaches }) =>
        breaches ||
        scoredMeasures(first.definition.measures, scores).some(
          ({ measure, score }) => !passes(measure, score) || isSevere(measure, score),
        ),
    );
    return flagged.map(({ id }) => id);
  },
};

const labelledRow = z.object({
  id: z.bigint(),
  measure: z.string(),
  value: z.unknown(),
  scores: scoresSchema.nullable(),
});

/** Targeted labels first, since tuning on the others uses them up for calibration. The rest come blindly. */
function readLabelled(
  db: Transaction,
  { evaluator, version }: Workbench,
  where: Sql,
): Promise<z.output<typeof labelledRow>[]> {
  return queryRows(db, labelledRow)`
    SELECT x.id, gold.measure, gold.value,
           (SELECT scores FROM evaluations WHERE execution_id = x.id AND evaluator_version_id = ${version.id}::uuid) AS scores
    FROM ${GOLD_LABELS} gold JOIN executions x ON x.id = gold.execution_id
    WHERE gold.evaluator_id = ${evaluator.id}::uuid AND ${where}
    ORDER BY gold.selection <> 'targeted', ${BLIND_ORDER} LIMIT ${MOST_SEARCHED}`;
}

/** Up to `count` rows that meet `where`, have content and are not pinned yet. */
export async function drawRuns(
  db: Transaction,
  workbench: Workbench,
  { filter, count }: z.output<typeof drawSchema>,
  where: Sql,
): Promise<bigint[]> {
  const isNew = sql`EXISTS (SELECT FROM execution_payloads WHERE execution_id = x.id)
    AND x.id <> ALL(ARRAY(SELECT execution_id FROM pinned_runs WHERE evaluator_id = ${workbench.evaluator.id}::uuid))`;
  return [...new Set(await DRAWS[filter](db, workbench, allOf(where, isNew)))].slice(0, count);
}
