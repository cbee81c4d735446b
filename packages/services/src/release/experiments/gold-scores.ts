import type { Measure, Scores } from "@crivo/core/evaluators/measure";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows, type Sql, sql } from "#platform/database/sql";
import { loadScales } from "#records/evaluators/stored-evaluator";
import { GOLD_LABELS } from "#records/labels/gold-labels";
import { givenLabelRow, LABELLED_UNDER, readLabel } from "#records/labels/label-scores";

type Grader = { evaluator_id: string; measures: readonly Measure[] };

const labelRow = givenLabelRow.extend({ execution_id: z.bigint(), evaluator_id: z.string(), measure: z.string() });

/** A bigint array. */
export function executionsOf(experimentId: string): Sql {
  return sql`ARRAY(SELECT execution_id FROM experiment_runs WHERE experiment_id = ${experimentId}::uuid)`;
}

/**
 * The gold labels of an experiment's runs, as scores of its frozen graders. They are read from the labels themselves:
 * after an upgrade, an evaluation has its copy only once a worker has got to it, and a release gate does not wait for that.
 */
export async function loadGoldScores(
  db: Transaction,
  experimentId: string,
): Promise<(executionId: bigint, grader: Grader) => Scores> {
  const rows = await queryRows(db, labelRow)`
    SELECT execution_id, evaluator_id, measure, value, ${LABELLED_UNDER} AS evaluator_version_id
    FROM ${GOLD_LABELS} gold WHERE gold.execution_id = ANY(${executionsOf(experimentId)})`;
  const scales = await loadScales(db, rows);
  const byRun = Map.groupBy(rows, ({ execution_id }) => execution_id);
  return (executionId, { evaluator_id, measures }) =>
    Object.fromEntries(
      (byRun.get(executionId) ?? []).flatMap((label) => {
        const measure = measures.find(({ name }) => name === label.measure && evaluator_id === label.evaluator_id);
        const score = measure && readLabel(measure, label, scales);
        return score === undefined ? [] : [[label.measure, score]];
      }),
    );
}
