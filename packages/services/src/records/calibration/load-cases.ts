import type { Case } from "@crivo/core/calibration/assess-measure";
import { type Measure, readScore, type Score } from "@crivo/core/evaluators/measure";
import { selectionSchema } from "@crivo/core/labels/label";
import { nameSchema, textUpTo } from "@crivo/core/values/text";
import { hint } from "@crivo/core/values/word-issue";
import { z } from "zod";
import type { EvaluatorVersion } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { queryRows, type Sql, sql } from "#platform/database/sql";
import { invalidField } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { versionOrCurrentSchema } from "#records/evaluators/load-version";
import { measuresOfVersion } from "#records/evaluators/stored-evaluator";
import { reachedDraws } from "#records/labels/drawn-items";
import { LABELLED_CASES, unansweredCases, visibleCasesOf } from "./labelled-cases.ts";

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
 * Models that take turns behind a router outdate only what came before the last of them.
 */
export const IS_OUTDATED = sql`EXISTS (
  SELECT FROM answering_models newer JOIN answering_models older USING (evaluator_version_id)
  WHERE evaluator_version_id = e.evaluator_version_id AND newer.first_seen_at > greatest(older.first_seen_at, e.finished_at)
    AND e.finished_at IS NOT NULL AND newer.model IS DISTINCT FROM e.answering_model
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
export type LabelCase = z.output<typeof caseRow>;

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

const DRAWN = sql`
  SELECT max(item.probability) AS probability FROM ${reachedDraws(sql`gold.measure`)}
  WHERE item.execution_id = x.id AND queue.evaluator_id = gold.evaluator_id`;

/** As in `GOLD_LABELS`, only the execution may choose the index. */
const SEEN = sql`
  SELECT e.agent_id, e.agent_version_id, e.evaluator_version_id, e.entry_path, e.rate, e.scores -> gold.measure AS score
  FROM evaluations e WHERE e.execution_id = x.id AND e.evaluator_id IS NOT DISTINCT FROM gold.evaluator_id AND ${BY_CHANCE}
  ORDER BY e.created_at > gold.created_at, e.id DESC LIMIT 1`;

/** Every gold label on the measure, whether the version has judged it or not, and the draws that lack one. */
export function readCases(db: Transaction, where: Sql, measure: Measure, sliceBy?: string): Promise<LabelCase[]> {
  const [labelled, unanswered] = [LABELLED_CASES, unansweredCases(measure.name)].map(
    (cases) => sql`
      SELECT x.id::float8 AS place, gold.id AS label_id, gold.value, x.external_id AS execution_id, x.agent_id, x.received_at,
             x.agent_version_id, x.environment, coalesce(x.group_keys, '{}') AS group_keys,
             x.experiment_id IS NOT NULL AS "isExperiment", drawn.probability IS NOT NULL AS "isDrawn",
             CASE WHEN drawn.probability IS NULL THEN gold.selection ELSE 'random' END AS selection,
             coalesce(drawn.probability, gold.probability) AS probability, (SELECT to_json(seen) FROM (${SEEN}) seen) AS seen,
             e.id AS evaluation_id, e.status, e.scores -> gold.measure AS score, e.entry_path, e.rate, e.confidence,
             ${IS_OUTDATED} AS "isOutdated", ${slicesOf(sliceBy)} AS slices
      FROM ${cases} CROSS JOIN LATERAL (${DRAWN}) drawn WHERE ${where} AND gold.measure = ${measure.name}`,
  );
  return queryRows(db, caseRow)`${labelled} UNION ALL ${unanswered} ORDER BY place DESC`;
}

/** Those of one version that the caller may see. */
export async function loadLabelCases(
  ctx: Context,
  version: EvaluatorVersion,
  measure: Measure,
  sliceBy?: string,
): Promise<LabelCase[]> {
  return readCases(ctx.db, await visibleCasesOf(ctx, version.id), measure, sliceBy);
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
