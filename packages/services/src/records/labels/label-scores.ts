import {
  isSameScale,
  type Measure,
  readScore,
  type Score,
  type Scores,
  scoresSchema,
  storedScoreSchema,
} from "@crivo/core/evaluators/measure";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { execute, queryRows, rowsOf, type Sql, sql } from "#platform/database/sql";
import { FINISHED_COLUMNS, type FinishedEvaluation, finishedRow } from "#records/evaluations/finished-evaluation";
import { loadScales } from "#records/evaluators/stored-evaluator";
import { GOLD_LABELS } from "./gold-labels.ts";

/** What policies test of `evaluations e`: the gold label or, where there is none, the judge's score. Else SQL's null. */
export function testedScore(measure: string | Sql): Sql {
  return sql`coalesce(e.label_scores -> ${measure}::text, nullif(e.scores -> ${measure}::text, 'null'))`;
}

/** The same for every measure, as one object. */
export const TESTED_SCORES = sql`(coalesce(jsonb_strip_nulls(e.scores), '{}') || coalesce(e.label_scores, '{}'))`;

/** For `labels l`: the latest score that an approved version gave its run, or SQL's null. */
export const JUDGE_VALUE = sql`(
  SELECT e.scores -> l.measure FROM evaluations e
  WHERE e.execution_id = l.execution_id AND e.evaluator_id IS NOT DISTINCT FROM l.evaluator_id AND e.scores -> l.measure <> 'null'
    AND EXISTS (SELECT FROM evaluator_approvals WHERE version_id = e.evaluator_version_id)
  ORDER BY e.id DESC LIMIT 1
)`;

/** A condition on `labels l`: it differs from the judge's score, or the judge gave none. */
export const OVERRULES = sql`(l.value IS NULL OR l.value IS DISTINCT FROM ${JUDGE_VALUE})`;

/** For a row `gold` of `GOLD_LABELS`: the version that was current when it was given, if any was. */
export const LABELLED_UNDER = sql`(
  SELECT version_id FROM evaluator_approvals approval JOIN evaluator_versions version ON version.id = version_id
  WHERE version.evaluator_id = gold.evaluator_id AND approval.created_at <= gold.created_at
  ORDER BY approval.created_at DESC LIMIT 1
)`;

/** For a row `gold` of labels: a `GivenLabel`, as JSON. */
export const GIVEN_LABEL = sql`jsonb_build_object('value', gold.value, 'evaluator_version_id', ${LABELLED_UNDER})`;
export const givenLabelRow = z.object({ value: storedScoreSchema, evaluator_version_id: z.string().nullable() });
export type GivenLabel = z.output<typeof givenLabelRow>;

/** A label as a score of this measure. One that was given on another scale says nothing on it: 5 of 5 is not 5 of 100. */
export function readLabel(
  measure: Measure,
  label: GivenLabel | undefined,
  measuresByVersion: Map<string, Measure[]>,
): Score | undefined {
  return isOnOtherScale(measure, label, measuresByVersion) ? undefined : readScore(measure, label?.value);
}

function isOnOtherScale(
  measure: Measure,
  label: GivenLabel | undefined,
  measuresByVersion: Map<string, Measure[]>,
): boolean {
  const then = measuresByVersion.get(label?.evaluator_version_id ?? "")?.find(({ name }) => name === measure.name);
  // A value that the current version could not take was given for a draft.
  return then !== undefined && readScore(then, label?.value) !== undefined && !isSameScale(then, measure);
}

/** Those of the labels that say nothing on the scale of their evaluator's current version, and so need giving again. */
export async function findLabelsOnOtherScale(db: Transaction, labels: { id: string | null }[]): Promise<Set<string>> {
  const ids = labels.flatMap(({ id }) => id ?? []);
  if (ids.length === 0) return new Set();
  const labelRow = givenLabelRow.extend({ id: z.string(), measure: z.string(), current_id: z.string() });
  const rows = await queryRows(db, labelRow)`
    SELECT gold.id, gold.measure, gold.value, ${LABELLED_UNDER} AS evaluator_version_id, current_version_id AS current_id
    FROM labels gold JOIN evaluators evaluator ON evaluator.id = gold.evaluator_id
    WHERE gold.id = ANY(${ids}::uuid[]) AND gold.value IS NOT NULL AND current_version_id IS NOT NULL`;
  const scales = await loadScales(db, [...rows, ...rows.map((row) => ({ evaluator_version_id: row.current_id }))]);
  const outdated = rows.filter((row) => {
    const measure = scales.get(row.current_id)?.find(({ name }) => name === row.measure);
    return measure && isOnOtherScale(measure, row, scales);
  });
  return new Set(outdated.map(({ id }) => id));
}

const labelledRow = finishedRow.extend({
  entry_path: z.string(),
  scores: scoresSchema.nullable(),
  has_unknowns: z.boolean(),
  gold: z.record(z.string(), givenLabelRow).nullable(),
});

/**
 * Lets gold labels replace these evaluations' scores. The caller holds their row locks, and must put what is returned
 * before the policies in the same transaction: or a label that says "bad" would open the gate.
 */
export async function refreshLabelScores(tx: Transaction, ids: string[]): Promise<FinishedEvaluation[]> {
  if (ids.length === 0) return [];
  const rows = await queryRows(tx, labelledRow)`
    SELECT ${FINISHED_COLUMNS}, e.entry_path, e.scores, e.has_unknowns, found.gold
    FROM evaluations e, LATERAL (
      SELECT jsonb_object_agg(measure, ${GIVEN_LABEL}) AS gold
      FROM ${GOLD_LABELS} gold WHERE gold.execution_id = e.execution_id AND gold.evaluator_id = e.evaluator_id
    ) found
    WHERE e.id = ANY(${ids}::uuid[]) AND (e.label_scores IS NOT NULL OR found.gold IS NOT NULL)`;
  if (rows.length === 0) return [];

  const measuresByVersion = await loadScales(tx, [...rows, ...rows.flatMap(({ gold }) => Object.values(gold ?? {}))]);
  const refreshed = rows.map(({ gold, scores, has_unknowns, ...row }) => {
    const measures = measuresByVersion.get(row.evaluator_version_id) ?? [];
    const labels = measures.flatMap((measure): [string, Score][] => {
      const score = readLabel(measure, gold?.[measure.name], measuresByVersion);
      return score === undefined ? [] : [[measure.name, score]];
    });
    const label_scores = labels.length > 0 ? Object.fromEntries(labels) : null;
    const tested: Scores = { ...scores, ...label_scores };
    const labelled = has_unknowns && measures.every(({ name }) => (tested[name] ?? null) !== null);
    return { ...row, measures, scores: tested, label_scores, labelled };
  });
  const changes = refreshed.map(({ id, label_scores, labelled }) => ({ id, label_scores, labelled }));
  await execute(tx)`
    UPDATE evaluations e SET label_scores = given.label_scores, labelled = given.labelled
    FROM ${rowsOf(changes, sql`given`, sql`id uuid, label_scores jsonb, labelled boolean`)}
    WHERE e.id = given.id AND e.id = ANY(${ids}::uuid[])`;
  return refreshed.filter(({ entry_path }) => entry_path !== "experiment");
}
