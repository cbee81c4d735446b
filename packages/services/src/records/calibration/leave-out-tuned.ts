import { rebalance } from "@crivo/core/calibration/rebalance";
import { type Measure, readScore, type Score } from "@crivo/core/evaluators/measure";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryColumn, queryRows, type Sql, sql } from "#platform/database/sql";

/** A label whose choice is known. Its `place` is its row of `executions`. */
type Known = { place: number; value: unknown; isTuned: boolean; isBlind: boolean };
type Case = Known & { label_id: string | null; selection: string };

/** `tuned` is a label on a run that the version was tuned on, and `rebalanced` one that goes with those to keep the rest fair. */
export type Tuning = { tuning: "tuned" | "rebalanced" | null };

/** Says which labels tuning has used up. A drawn run without a label stays, or pinning it would hide a skip. */
export async function withTuning<One extends Case>(
  db: Transaction,
  versionId: string,
  measure: Measure,
  cases: One[],
): Promise<(One & Tuning)[]> {
  const known = cases.filter(({ label_id, selection }) => label_id !== null && selection !== "targeted");
  const earlier = sql`
    SELECT earlier.id FROM evaluator_versions version JOIN evaluator_versions earlier USING (evaluator_id)
    WHERE version.id = ${versionId}::uuid AND earlier.number <= (
      SELECT max(after_version) FROM tuning_marks WHERE evaluator_id = version.evaluator_id AND after_version < version.number
    )`;
  const rounds = known.some(({ isTuned }) => isTuned) ? await splitAtTuning(db, versionId, known) : [];
  const surplus = new Set<string>();
  for (const round of rounds) for (const place of await findSurplus(db, earlier, measure, round)) surplus.add(place);
  return cases.map((one) => {
    if (one.label_id === null) return { ...one, tuning: null };
    return { ...one, tuning: one.isTuned ? "tuned" : surplus.has(String(one.place)) ? "rebalanced" : null };
  });
}

/** The runs that had a label when tuning last took a new run, and the rest. Each is a sample of its own, so new labels make up for lost ones. */
async function splitAtTuning(db: Transaction, versionId: string, cases: Known[]): Promise<Known[][]> {
  const places = await queryColumn(db, z.number())`
    WITH version AS MATERIALIZED (
      SELECT evaluator_id, (SELECT max(first) FROM (
        SELECT min(after_label) AS first FROM tuning_marks
        WHERE evaluator_id = version.evaluator_id AND after_version < version.number GROUP BY sibling_key
      ) marked) AS after_label
      FROM evaluator_versions version WHERE id = ${versionId}::uuid
    )
    SELECT DISTINCT execution_id::float8 FROM version JOIN labels USING (evaluator_id) WHERE seq <= after_label`;
  const before = new Set(places);
  return [...Map.groupBy(cases, ({ place }) => before.has(place)).values()];
}

/**
 * The places of the labels that go with the tuned ones. `versions` is a query for those whose scores whoever pinned the
 * runs could go by. What a blind draw leaves is a fair sample, whatever it happened to take.
 */
export async function findSurplus(
  db: Transaction,
  versions: Sql,
  measure: Measure,
  known: Known[],
): Promise<Set<string>> {
  const cases = known.filter(({ isBlind }) => !isBlind);
  if (!cases.some(({ isTuned }) => isTuned)) return new Set();
  const rows = await queryRows(db, z.object({ place: z.number(), version: z.string(), score: z.unknown() }))`
    SELECT e.execution_id::float8 AS place, e.evaluator_version_id AS version, e.scores -> ${measure.name}::text AS score
    FROM evaluations e WHERE e.execution_id = ANY(${cases.map(({ place }) => place)}::bigint[])
      AND e.evaluator_version_id = ANY(ARRAY(${versions}))`;
  const byRun = Map.groupBy(rows, ({ place }) => place);
  const scored = cases.flatMap(({ place, value, isTuned }) => {
    const human = readScore(measure, value);
    const scores = (byRun.get(place) ?? []).flatMap(({ version, score }): [string, Score][] => {
      const given = readScore(measure, score);
      return given === undefined ? [] : [[version, given]];
    });
    return human === undefined ? [] : { id: String(place), isTuned, human, scores: new Map(scores) };
  });
  return rebalance(measure, scored);
}
