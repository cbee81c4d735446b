import { storedScoreSchema } from "@crivo/core/evaluators/measure";
import { observeTurns, STRETCH_MS } from "@crivo/core/rollouts/conversations";
import { type Observation, type Reading, unitScore } from "@crivo/core/rollouts/weigh-scores";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows, type Sql, sql } from "#platform/database/sql";
import { currentStepOf, type StoredRollout } from "#records/releases/stored-rollout";
import type { Source } from "#release/promotions/load-metrics";
import { isEligibleLiveRun } from "./random-sample.ts";
import type { Moment } from "./read-traffic-facts.ts";

/** For each arm of an interval. It limits the work of each check, which reads the step from its start. */
const MAX_SCORES = 50_000;

const resultSchema = z.object({
  score: storedScoreSchema.nullable(),
  /** The judge's own score, where `score` may be a gold label. */
  judged: storedScoreSchema.nullable(),
  state: z.enum(["waiting", "behind", "unjudged", "dismissed"]),
});
type Result = z.output<typeof resultSchema>;

/** A run, or all its steps. */
const resultsSchema = z.preprocess((given) => [given].flat(), z.array(resultSchema));

const unitRow = z.object({
  part: z.int(),
  arm: z.enum(["stable", "candidate", "pair", "unnamed"]),
  /** Null for a run that is of no conversation. */
  began_at: z.date().nullable(),
  span_ms: z.number(),
  turns: z.array(z.strictObject({ stable: resultsSchema, candidate: resultsSchema }).partial()),
});
type Row = z.output<typeof unitRow>;

export type Observed = {
  observations: Observation[];
  /** The same by the judge's own scores. A gold label counts only where it gave none. */
  readJudged(): Observation[];
  isBehind: boolean;
  /** The scores of a canary's runs that name no version. */
  unnamed: number[];
};

/**
 * A sample's observations in the order of arrival, one for each conversation. The executions `restartIds` each begin
 * a new part, so there is one part more than those.
 */
export async function readObservations(
  db: Transaction,
  rollout: StoredRollout,
  { sample, measure, restartIds }: Pick<Source, "measure"> & { sample: Sql; restartIds: bigint[] },
  { sweptUntil, conversationMs }: Moment,
): Promise<Observed[]> {
  const turns =
    currentStepOf(rollout).stage === "shadow"
      ? // Grouped, since a join is planned as a loop over both sides while the step is new to the statistics.
        sql`
        SELECT part, 'pair' AS arm, min(conversation) FILTER (WHERE arm = 'stable') AS conversation, max(id) AS arrival,
               max(received_at) AS received_at, json_object_agg(arm, result) AS results
        FROM (
          SELECT DISTINCT ON (pair, arm) *, coalesce(shadow_of, 'execution:' || external_id) AS pair FROM sample live
          WHERE (arm = 'stable' AND ${isEligibleLiveRun(rollout)}) OR (arm = 'candidate' AND shadow_of IS NOT NULL)
          ORDER BY pair, arm, id
        ) sides GROUP BY part, pair HAVING count(*) = 2`
      : // A version that was inferred is no ground for a comparison.
        sql`
        SELECT part, arm, conversation, id AS arrival, received_at,
               json_build_object(replace(arm, 'unnamed', 'candidate'), result) AS results
        FROM sample live WHERE NOT version_inferred AND ${isEligibleLiveRun(rollout)}`;

  const rows = await queryRows(db, unitRow)`
    WITH sample AS MATERIALIZED (
      SELECT *, width_bucket(id, ${restartIds}::bigint[]) AS part FROM (${sample}) taken
    ), turns AS (
      SELECT *, coalesce(conversation, arrival::text) AS unit FROM (${turns}) turns
    ), stretches AS (
      SELECT *, floor(extract(epoch FROM received_at - min(received_at) OVER (PARTITION BY part, arm, unit)) * 1000 / ${STRETCH_MS}::int) AS stretch
      FROM turns
    )
    SELECT part, arm, began_at, span_ms, turns FROM (
      SELECT part, arm, min(arrival) AS arrival, min(received_at) FILTER (WHERE conversation IS NOT NULL) AS began_at,
             (extract(epoch FROM max(received_at) - min(received_at)) * 1000)::float8 AS span_ms, json_agg(results) AS turns,
             row_number() OVER (PARTITION BY part, arm ORDER BY min(arrival)) AS place
      FROM stretches GROUP BY part, arm, unit, stretch
    ) units WHERE place <= ${MAX_SCORES} ORDER BY arrival`;

  // In heavy traffic the latest runs cover less time than a conversation, and the step's own sample covers more.
  const waitMs = Math.min(
    STRETCH_MS,
    rows.reduce((longest, { span_ms }) => Math.max(longest, span_ms), conversationMs),
  );
  const toReading = (result: Result, by: "score" | "judged"): Reading => {
    const { state } = result;
    const score = result[by] ?? result.score;
    if (score !== null) return unitScore(measure, score);
    return state === "behind" ? "waiting" : state;
  };
  const toMean = (results: Result[], by: "score" | "judged"): Reading =>
    observeTurns(
      results.map((one) => ({ candidate: toReading(one, by) })),
      false,
    ).candidate ?? "waiting";
  const observe = ({ turns, began_at }: Row, by: "score" | "judged" = "score"): Observation =>
    observeTurns(
      turns.map(({ stable, candidate }) => ({
        ...(stable && { stable: toMean(stable, by) }),
        ...(candidate && { candidate: toMean(candidate, by) }),
      })),
      began_at !== null && began_at.getTime() + waitMs > sweptUntil.getTime(),
    );
  const isBehind = ({ turns }: Row): boolean =>
    turns
      .flatMap(Object.values)
      .flat()
      .some(({ score, state }: Result) => score === null && state === "behind");

  return Array.from({ length: restartIds.length + 1 }, (_, index) => {
    const own = rows.filter(({ part }) => part === index);
    const { named = [], unnamed = [] } = Object.groupBy(own, ({ arm }) => (arm === "unnamed" ? arm : "named"));
    return {
      observations: named.map((row) => observe(row)),
      readJudged: () => named.map((row) => observe(row, "judged")),
      isBehind: named.some(isBehind),
      unnamed: unnamed.map((row) => observe(row).candidate).filter((score) => typeof score === "number"),
    };
  });
}
