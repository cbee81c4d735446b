import { readScore, type Score, type Scores } from "@crivo/core/evaluators/measure";
import type { Transaction } from "../database/connect.ts";
import { rowsOf, type Sql, sql } from "../database/sql.ts";
import { loadMeasuresByVersion } from "../evaluators/stored-evaluator.ts";
import type { FinishedEvaluation } from "../policies/enforce-policies.ts";
import { GOLD_LABELS } from "./gold-labels.ts";

/** What policies test of `evaluations e`: the judge's score or, where it gave none, the gold label. Else SQL's null. */
export function testedScore(measure: string): Sql {
  return sql`coalesce(nullif(e.scores -> ${measure}::text, 'null'), e.label_scores -> ${measure}::text)`;
}

/** The same for every measure, as one object. */
export const TESTED_SCORES = sql`(coalesce(e.label_scores, '{}') || coalesce(jsonb_strip_nulls(e.scores), '{}'))`;

type Row = Omit<FinishedEvaluation, "scores" | "measures"> & {
  entry_path: string;
  scores: Scores | null;
  gold: Record<string, Score> | null;
};

/**
 * Lets gold labels stand in for the scores that these evaluations lack. The caller holds their row locks, and must put
 * what is returned before the policies in the same transaction: or a label that says "bad" would open the gate.
 */
export async function refreshLabelScores(tx: Transaction, ids: string[]): Promise<FinishedEvaluation[]> {
  if (ids.length === 0) return [];
  const rows = await tx.$queryRaw<Row[]>`
    SELECT e.id, e.agent_id, (SELECT name FROM agents WHERE id = e.agent_id) AS agent, e.agent_version_id, e.environment,
           e.evaluator_id, e.evaluator_version_id, e.entry_path, e.scores, found.gold
    FROM evaluations e, LATERAL (
      SELECT jsonb_object_agg(measure, value) AS gold FROM ${GOLD_LABELS} gold
      WHERE gold.execution_id = e.execution_id AND gold.evaluator_id = e.evaluator_id
    ) found
    WHERE e.id = ANY(${ids}::uuid[]) AND (e.label_scores IS NOT NULL OR (e.has_unknowns AND found.gold IS NOT NULL))`;
  if (rows.length === 0) return [];

  const measuresByVersion = await loadMeasuresByVersion(tx, rows);
  const refreshed = rows.map(({ gold, scores, ...row }) => {
    const measures = measuresByVersion.get(row.evaluator_version_id) ?? [];
    const lacking = measures.filter(({ name }) => (scores?.[name] ?? null) === null);
    // A label from a version with another range says nothing on this one's.
    const standing = lacking.flatMap((measure): [string, Score][] => {
      const score = readScore(measure, gold?.[measure.name]);
      return score === undefined ? [] : [[measure.name, score]];
    });
    const label_scores = standing.length > 0 ? Object.fromEntries(standing) : null;
    const labelled = standing.length > 0 && standing.length === lacking.length;
    return { ...row, measures, scores: { ...scores, ...label_scores }, label_scores, labelled };
  });
  const changes = refreshed.map(({ id, label_scores, labelled }) => ({ id, label_scores, labelled }));
  await tx.$executeRaw`
    UPDATE evaluations e SET label_scores = given.label_scores, labelled = given.labelled
    FROM ${rowsOf(changes, sql`given`, sql`id uuid, label_scores jsonb, labelled boolean`)}
    WHERE e.id = given.id AND e.id = ANY(${ids}::uuid[])`;
  return refreshed.filter(({ entry_path }) => entry_path !== "experiment");
}
