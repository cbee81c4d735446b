import type { Case } from "@crivo/core/calibration/assess-measure";
import { type Measure, readScore, type Score } from "@crivo/core/evaluators/measure";
import { selectionSchema } from "@crivo/core/labels/label";
import { FAILED_OUTCOMES } from "@crivo/core/sampling/settings";
import { nameSchema, textUpTo } from "@crivo/core/values/text";
import { hint } from "@crivo/core/values/word-issue";
import { z } from "zod";
import type { EvaluatorVersion } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { allOf, queryRows, type Sql, sql } from "#platform/database/sql";
import { invalidField } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { IS_CANCELLED } from "#records/evaluations/cancel-evaluations";
import { versionOrCurrentSchema } from "#records/evaluators/load-version";
import { measuresOfVersion } from "#records/evaluators/stored-evaluator";
import { subjectsOf } from "#records/executions/visible-executions";
import { reachedDraws, reachedGateDraws, turnRow } from "#records/labels/drawn-items";
import { IS_TUNED, IS_TUNED_BLIND } from "#records/workbench/tuning-marks";
import { ALL_LABELLED_CASES, IS_IN_MEMORY, unansweredCases } from "./labelled-cases.ts";
import { type Tuning, withTuning } from "./leave-out-tuned.ts";

export const calibrationFields = {
  name: nameSchema,
  evaluator_version: versionOrCurrentSchema,
  measure: nameSchema.optional().describe("Left out, the version's first."),
  selection: selectionSchema.optional().describe("Only the labels that were chosen so."),
};

const SLICE_HINT = hint("issue.slice");

export const sliceBySchema = textUpTo(210)
  .regex(/^(slices|agent|version|environment|outcome|metadata\..+)$/, SLICE_HINT)
  .default("slices");

/** A condition on `evaluations e`: it is finished, and its run had a known chance of being judged. */
export const BY_CHANCE = sql`e.entry_path IN ('always', 'sampled', 'experiment') AND e.status <> 'queued' AND NOT e.superseded`;

/**
 * A condition on `evaluations e`: a model has since begun to answer for its version, so it says nothing of today's judge.
 * Models that take turns behind a router outdate only what came before the last of them. A new model for any
 * member outdates the whole panel.
 */
export const IS_OUTDATED = sql`EXISTS (
  SELECT FROM answering_models newer JOIN answering_models older USING (evaluator_version_id, member)
  WHERE evaluator_version_id = e.evaluator_version_id AND newer.first_seen_at > greatest(older.first_seen_at, e.finished_at)
    AND e.finished_at IS NOT NULL AND (newer.member > 0 OR newer.model IS DISTINCT FROM e.answering_model)
)`;

export const judgmentRow = z.object({
  agent_id: z.string(),
  agent_version_id: z.string().nullable(),
  evaluator_version_id: z.string(),
  entry_path: z.string(),
  rate: z.number().nullable(),
  score: z.unknown(),
});
export type StoredJudgment = z.output<typeof judgmentRow>;

const caseRow = z.object({
  /** Null for a run that was drawn and has no gold label. */
  label_id: z.string().nullable(),
  value: z.unknown(),
  /** The execution's place in the order of arrival. */
  place: z.number(),
  execution_id: z.string(),
  agent_id: z.string(),
  agent_version_id: z.string().nullable(),
  environment: z.string().nullable(),
  group_keys: z.array(z.string()),
  received_at: z.date(),
  isExperiment: z.boolean(),
  selection: selectionSchema,
  probability: z.number().nullable(),
  /** Whether a queue drew it. */
  isDrawn: z.boolean(),
  /** The agent's version, if that was a gate's queue, and else its turn in the queue. */
  gateDraw: z.string().nullable(),
  turn: turnRow.nullable(),
  /** For a label by class: whether the run had drawn attention to itself. */
  isIncident: z.boolean(),
  isRemembered: z.boolean(),
  isTuned: z.boolean(),
  isBlind: z.boolean(),
  isErased: z.boolean(),
  /** The judgment, by any version, that stood when the run was labelled. The rest is of this version's own. */
  seen: judgmentRow.nullable(),
  evaluation_id: z.string().nullable(),
  entry_path: z.string().nullable(),
  rate: z.number().nullable(),
  status: z.string().nullable(),
  isOutdated: z.boolean(),
  score: z.unknown(),
  confidence: z.number().nullable(),
  slices: z.preprocess((given) => [given ?? []].flat(), z.array(z.string())),
});
export type LabelCase = z.output<typeof caseRow> & Tuning;

export type FinishedCase = LabelCase & Pick<Case, "human" | "judge" | "isError">;

export function findMeasure(version: EvaluatorVersion, name: string | undefined): Measure {
  const measures = measuresOfVersion(version);
  const measure = name === undefined ? measures[0] : measures.find((one) => one.name === name);
  if (measure) return measure;
  throw invalidField("measure", "issue.version_has", {
    number: version.number,
    measures: measures.map((one) => one.name),
  });
}

/** A run that several draws took counts in one. A gate's comes first, since its chances allow for no gaps. */
const DRAWN = sql`
  SELECT * FROM (
    SELECT gate.probability, NULL::json AS turn WHERE gate.probability IS NOT NULL
    UNION ALL
    SELECT item.probability, json_build_object('queue_id', queue.id, 'position', item.position, 'at', coalesce(item.finished_at, item.created_at))
    FROM ${reachedDraws(sql`gold.measure`)} WHERE item.execution_id = x.id AND queue.evaluator_id = gold.evaluator_id
  ) draws ORDER BY turn IS NOT NULL, probability DESC LIMIT 1`;

/** Whether a queue asked for a label on `gold`'s measure of `x`, and that `answer` and the `queue` meet the condition. */
const wasReviewed = (condition: Sql): Sql => sql`EXISTS (
  SELECT FROM labels answer JOIN review_items item ON item.id = answer.item_id JOIN review_queues queue ON queue.id = item.queue_id
  WHERE answer.execution_id = x.id AND answer.evaluator_id IS NOT DISTINCT FROM gold.evaluator_id
    AND answer.measure IS NOT DISTINCT FROM gold.measure AND ${condition}
)`;

/** A label that a gate's draw asked for says `random`, but it has no known chance until all before it are done. */
const SELECTION = sql`CASE
  WHEN drawn.probability IS NOT NULL THEN 'random'
  WHEN gold.probability IS NOT NULL AND ${wasReviewed(sql`queue.gate IS NOT NULL AND answer.probability IS NOT NULL`)} THEN 'targeted'
  ELSE gold.selection END`;

const IS_INCIDENT = sql`CASE WHEN drawn.probability IS NULL AND gold.selection = 'by_class' THEN
  coalesce(x.outcome = ANY(${FAILED_OUTCOMES}::text[]) OR cardinality(x.signals || x.hard_failures) > 0, false)
  OR EXISTS (SELECT FROM mined_cases WHERE agent_id = x.agent_id AND execution_id = x.external_id)
  OR ${wasReviewed(sql`answer.selection = 'targeted'`)}
  ELSE false END`;

/** As in `GOLD_LABELS`, only the execution may choose the index. */
const SEEN = sql`
  SELECT e.agent_id, e.agent_version_id, e.evaluator_version_id, e.entry_path, e.rate, e.scores -> gold.measure AS score
  FROM evaluations e WHERE e.execution_id = x.id AND e.evaluator_id IS NOT DISTINCT FROM gold.evaluator_id AND ${BY_CHANCE}
  ORDER BY e.created_at > gold.created_at, e.id DESC LIMIT 1`;

/** Every gold label on the measure, whether the version has judged it or not, and the draws that lack one. */
export async function readAllCases(
  db: Transaction,
  versionId: string,
  where: Sql | undefined,
  measure: Measure,
  sliceBy?: string,
): Promise<LabelCase[]> {
  const asks = sql`queue.evaluator_id = (SELECT evaluator_id FROM evaluator_versions WHERE id = ${versionId}::uuid)
    AND queue.gate -> 'measures' @> to_jsonb(${measure.name}::text)`;
  // An object, in which each case finds its chance at once, whatever the planner expects of the tables.
  const gateDraws = sql`
    gate_draws AS MATERIALIZED (SELECT execution_id, max(probability) AS probability FROM (${reachedGateDraws(asks)}) item GROUP BY 1),
    gate_chances AS MATERIALIZED (SELECT jsonb_object_agg(execution_id, probability) AS chances FROM gate_draws)`;
  const [labelled, unanswered] = [ALL_LABELLED_CASES, unansweredCases(measure.name, sql`gate_draws`)].map(
    (cases) => sql`
      SELECT x.id::float8 AS place, gold.id AS label_id, gold.value, x.external_id AS execution_id, x.agent_id, x.received_at,
             x.agent_version_id, x.environment, coalesce(x.group_keys, '{}') AS group_keys,
             x.experiment_id IS NOT NULL AS "isExperiment", drawn.probability IS NOT NULL AS "isDrawn", drawn.turn,
             CASE WHEN gate.probability IS NOT NULL THEN x.agent_version_id END AS "gateDraw", ${SELECTION} AS selection,
             coalesce(drawn.probability, gold.probability) AS probability, (SELECT to_json(seen) FROM (${SEEN}) seen) AS seen,
             e.id AS evaluation_id, CASE WHEN NOT ${IS_CANCELLED} THEN e.status END AS status,
             e.scores -> gold.measure AS score, e.entry_path, e.rate, e.confidence,
             ${IS_OUTDATED} AS "isOutdated", ${IS_INCIDENT} AS "isIncident", ${IS_IN_MEMORY} AS "isRemembered",
             ${IS_TUNED} AS "isTuned", ${IS_TUNED_BLIND} AS "isBlind",
             x.erased_at IS NOT NULL AS "isErased", ${slicesOf(sliceBy)} AS slices
      FROM ${cases}
      CROSS JOIN LATERAL (SELECT ((SELECT chances FROM gate_chances) -> x.id::text)::float8 AS probability) gate
      LEFT JOIN LATERAL (${DRAWN}) drawn ON true
      WHERE version.id = ${versionId}::uuid AND ${allOf(where)} AND gold.measure = ${measure.name}`,
  );
  const cases = await queryRows(db, caseRow)`WITH ${gateDraws} ${labelled} UNION ALL ${unanswered} ORDER BY place DESC`;
  return withTuning(db, versionId, measure, cases);
}

/** Not what the version has learned from or was tuned on, nor erased runs that nobody can label any more. */
export function calibrates(one: LabelCase): boolean {
  return !one.isRemembered && !one.tuning && !(one.isErased && one.label_id === null);
}

export async function readCases(...question: Parameters<typeof readAllCases>): Promise<LabelCase[]> {
  return (await readAllCases(...question)).filter(calibrates);
}

/** Those of one version that the caller may see. */
export async function loadLabelCases(
  ctx: Context,
  version: EvaluatorVersion,
  measure: Measure,
  sliceBy?: string,
): Promise<LabelCase[]> {
  return readCases(ctx.db, version.id, await subjectsOf(ctx), measure, sliceBy);
}

/** Leaves out the labels that the judge has not finished with, the outdated, and those that this version's scale does not hold. */
export function finishedOf(measure: Measure, cases: readonly LabelCase[]): FinishedCase[] {
  return cases.flatMap((one) => {
    const human = one.label_id === null ? null : readScore(measure, one.value);
    const judge = (one.status ?? "queued") === "queued" ? undefined : (readScore(measure, one.score) ?? null);
    if (one.isOutdated || human === undefined || (human !== null && judge === undefined)) return [];
    return { ...one, human, judge, isError: one.status === "error" };
  });
}

/** Of those, the ones that have a label. */
export function labelledOf<One extends FinishedCase>(
  cases: readonly One[],
): (One & { label_id: string; human: Score; judge: Score | null })[] {
  return cases.flatMap((one) => {
    const { label_id, human, judge = null } = one;
    return label_id === null || human === null ? [] : { ...one, label_id, human, judge };
  });
}

/** The escapes that a payload may hold and PostgreSQL's JSON functions refuse. */
const UNREADABLE_ESCAPES = String.raw`\\u(0000|d[89a-f][0-9a-f]{2})`;
const REPLACEMENT = String.raw`\\ufffd`;

function slicesOf(sliceBy: string | undefined): Sql {
  switch (sliceBy) {
    case undefined:
      return sql`NULL::text`;
    case "slices":
      return sql`coalesce((SELECT regexp_replace(content, ${UNREADABLE_ESCAPES}, ${REPLACEMENT}, 'g')::json -> 'slices'
                           FROM execution_payloads WHERE execution_id = x.id AND strpos(content, '"slices"') > 0), to_json(x.slices))`;
    case "agent":
      return sql`(SELECT name FROM agents WHERE id = x.agent_id)`;
    case "version":
      return sql`(SELECT name FROM agent_versions WHERE id = x.agent_version_id)`;
    case "environment":
      return sql`x.environment`;
    case "outcome":
      return sql`x.outcome`;
    default:
      return sql`x.tags ->> ${sliceBy.slice("metadata.".length)}::text`;
  }
}
