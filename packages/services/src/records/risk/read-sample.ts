import { type Measure, storedScoreSchema } from "@crivo/core/evaluators/measure";
import type { Unit } from "@crivo/core/evaluators/unit";
import { UNKNOWN_STEPS } from "@crivo/core/executions/step";
import { breachTestOf, type PolicyRule } from "@crivo/core/policies/policy";
import { chooseSample, firstWholeHour, type HourlyStratum, type SampleChoice } from "@crivo/core/risk/choose-sample";
import { type SampledRun, type Samples, takeSamples } from "@crivo/core/risk/count-runs";
import { STEP_SALT, shareOfSteps } from "@crivo/core/risk/draw-step";
import { mostRunsFor, mostTrafficFor, stretchesFor } from "@crivo/core/risk/limit";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { allOf, jsonText, queryRow, queryRows, type Sql, sql } from "#platform/database/sql";
import { IS_TRAFFIC } from "#records/evaluations/traffic";
import { decisionsBy } from "#records/sampling/decisions";

/** One agent version's traffic, as one policy sees it through one version of its evaluator. */
export type RiskSubject = {
  agentId: string;
  agentVersionId: string | null;
  evaluatorId: string;
  evaluatorVersionId: string;
  /** The evaluator's other versions that have been current. */
  earlierVersionIds: string[];
  rule: PolicyRule;
  measure: Measure;
  environments: readonly string[] | null;
  since: Date;
  cutoff: Date | null;
};

/** Of a step evaluator, the step that was drawn. `place` is its row of `executions`, and `at` when it was received. */
export type StoredRun = SampledRun & { evaluationId: string; place: number; at: number; isErased: boolean };

export type StoredSample = Samples<StoredRun> & { choice: SampleChoice };

/** Once the current version has decided this many of the newest ingest batches, older ones no longer count as unsampled. */
const MOST_BATCHES = 20_000;

/** A condition on traffic counts, ingest batches or evaluations, called `x`. */
function isOf({ agentId, agentVersionId, environments }: RiskSubject): Sql {
  return allOf(
    sql`x.agent_id = ${agentId}::uuid`,
    agentVersionId ? sql`x.agent_version_id = ${agentVersionId}::uuid` : sql`x.agent_version_id IS NULL`,
    environments && sql`x.environment = ANY(${environments}::text[])`,
  );
}

/** A fair sample of the version's newest runs, and its latest stretches. It reads a bounded number of rows. */
export async function readSample(db: Transaction, subject: RiskSubject, unit: Unit): Promise<StoredSample> {
  const at_most = subject.rule.risk?.at_most ?? null;
  const since = firstWholeHour(subject.since.getTime());
  // First, since a top-up that commits in between then only adds runs that the sample leaves out.
  const choice = chooseSample(await readStrata(db, subject, new Date(since)), since, mostTrafficFor(at_most, unit));
  return { ...takeSamples(await readRuns(db, subject, unit, choice), choice, at_most), choice };
}

const stratumRow = z.object({
  hour: z.date().transform(Number),
  rate: z.number(),
  isAlways: z.boolean(),
  executions: z.int(),
});

function readStrata(db: Transaction, subject: RiskSubject, since: Date): Promise<HourlyStratum[]> {
  const { evaluatorId, evaluatorVersionId, earlierVersionIds, cutoff } = subject;
  const isInTime = (hour: Sql): Sql => allOf(cutoff && sql`${hour} <= ${cutoff}::timestamptz`);
  const hourOfBatch = sql`date_trunc('hour', x.received_at, 'UTC')`;
  // Were these left out, editing the prompt would shed a bad past, and a few chosen runs could then pass.
  const decidedOnlyEarlier = sql`
    UNION ALL SELECT ${hourOfBatch}, 0, false, sum(executions)::int FROM (
      SELECT * FROM ingest_batches x WHERE ${isOf(subject)} AND x.received_at >= ${since}::timestamptz
      ORDER BY x.received_at DESC LIMIT ${MOST_BATCHES}
    ) x WHERE ${isInTime(hourOfBatch)} AND NOT EXISTS (SELECT FROM ${decisionsBy(sql`ARRAY[${evaluatorVersionId}::uuid]`)})
      AND EXISTS (SELECT FROM ${decisionsBy(sql`${earlierVersionIds}::uuid[]`)}) GROUP BY 1`;
  return queryRows(db, stratumRow)`
    SELECT hour, CASE entry_path WHEN 'always' THEN 1 ELSE rate END AS rate, entry_path = 'always' AS "isAlways",
           sum(executions)::int AS executions
    FROM traffic_counts x
    WHERE ${isOf(subject)} AND evaluator_id = ${evaluatorId}::uuid AND evaluator_version_id = ${evaluatorVersionId}::uuid
      AND hour >= ${since}::timestamptz AND ${isInTime(sql`hour`)}
    GROUP BY 1, 2, 3 HAVING sum(executions) > 0 ${earlierVersionIds.length > 0 ? decidedOnlyEarlier : sql``}`;
}

const score = storedScoreSchema.nullable();
const executionSchema = z.tuple([z.array(z.string()), z.boolean()]);
const runsSchema = z.array(
  z.tuple([
    z.string(),
    z.number(),
    z.number(),
    z.boolean(),
    z.number(),
    z.number(),
    executionSchema,
    score,
    score,
    z.array(score),
  ]),
);

/** Of the newest runs with steps that meet `where` (on `evaluations x`): the one that `drawStep` draws, and the scores of all. */
function drawnSteps(where: Sql, measure: string, limit: number): Sql {
  return sql`
    SELECT x.*, run_id, step_scores FROM (
      SELECT run_id, json_agg(scores -> ${measure}::text) AS step_scores, (array_agg(x.id ORDER BY step_id <> ${UNKNOWN_STEPS.step.id},
               sha256(convert_to(${STEP_SALT}::text || ':' || external_id || ':' || step_id, 'UTF8'))))[1] AS id
      FROM evaluations x, LATERAL (
        SELECT source_ids[1] AS run_id, external_id, step ->> 'id' AS step_id FROM executions WHERE id = x.execution_id OFFSET 0
      ) step WHERE ${where} GROUP BY received_at, run_id ORDER BY received_at DESC, run_id DESC LIMIT ${limit}
    ) drawn JOIN evaluations x USING (id)`;
}

/** As one JSON text, which is several times faster to read than as many rows. */
async function readRuns(
  db: Transaction,
  subject: RiskSubject,
  unit: Unit,
  { from, rate }: SampleChoice,
): Promise<StoredRun[]> {
  const { evaluatorVersionId, rule, cutoff } = subject;
  const at_most = rule.risk?.at_most ?? null;
  const newest = (limit: number, more?: Sql): Sql => {
    const where = sql`evaluator_version_id = ${evaluatorVersionId}::uuid AND received_at >= ${new Date(from)}::timestamptz
      AND ${allOf(isOf(subject), IS_TRAFFIC, cutoff && sql`received_at <= ${cutoff}::timestamptz`, more)}`;
    const runs = sql`
      SELECT *, execution_id AS run_id, '[]'::json AS step_scores FROM evaluations x WHERE ${where}
      ORDER BY received_at DESC, execution_id DESC LIMIT ${limit}`;
    return sql`(
      SELECT id, execution_id, run_id, received_at, entry_path, rate, sample_value, step_scores,
             scores -> ${rule.measure}::text AS score, label_scores -> ${rule.measure}::text AS label
      FROM (${unit === "step" ? drawnSteps(where, rule.measure, limit) : runs}) x
    )`;
  };
  const isTaken = sql`sample_value < ${rate}::float8 AND (entry_path = 'always' OR rate >= ${rate}::float8)`;
  const { runs } = await queryRow(db, z.object({ runs: jsonText(runsSchema) }))`
    SELECT coalesce(json_agg(json_build_array(
      id, execution_id, (extract(epoch FROM received_at) * 1000)::bigint, entry_path = 'always', rate, sample_value,
      (SELECT json_build_array(coalesce(group_keys, '{}'), erased_at IS NOT NULL) FROM executions WHERE id = e.run_id), score, label, step_scores
    ) ORDER BY received_at DESC, run_id DESC), '[]')::text AS runs
    FROM (
      ${newest(mostRunsFor(at_most) + 1, isTaken)}
      UNION ALL SELECT * FROM ${newest(stretchesFor(at_most).at(-1) ?? 0)} latest WHERE NOT (${isTaken})
    ) e`;
  const breaches = breachTestOf(subject);
  return runs.map(([evaluationId, place, at, isAlways, rate, value, [groups, isErased], score, label, steps]) => ({
    evaluationId,
    place,
    at,
    isAlways,
    rate,
    value,
    groups,
    isErased,
    isFlagged: breaches(score),
    isBad: breaches(label),
    ...shareOfSteps(steps.map((one) => breaches(one))),
  }));
}
