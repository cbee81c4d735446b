import type { Labelled } from "@crivo/core/calibration/figures";
import type { Measure } from "@crivo/core/evaluators/measure";
import { type Selection, selectionSchema } from "@crivo/core/labels/label";
import { nameSchema, textUpTo } from "@crivo/core/values/text";
import type { Context } from "../context.ts";
import { type Sql, sql } from "../database/sql.ts";
import { invalidField } from "../errors.ts";
import { versionOrCurrentSchema } from "../evaluators/load-version.ts";
import { measuresOfVersion } from "../evaluators/stored-evaluator.ts";
import type { EvaluatorVersion } from "../generated/client.ts";
import { LABELLED_CASES, type StoredCase, toLabelled, visibleCasesOf } from "./labelled-cases.ts";

export const calibrationFields = {
  name: nameSchema,
  evaluator_version: versionOrCurrentSchema,
  measure: nameSchema.optional().describe("Left out, the version's first."),
  selection: selectionSchema.optional().describe("Only the labels that were chosen so."),
};

const SLICE_HINT = "must be slices, agent, version, environment, outcome or metadata.KEY";

export const sliceBySchema = textUpTo(210)
  .regex(/^(slices|agent|version|environment|outcome|metadata\..+)$/, SLICE_HINT)
  .default("slices");

export type LabelCase = StoredCase & {
  label_id: string;
  execution_id: string;
  agent_id: string;
  selection: Selection;
  probability: number | null;
  evaluation_id: string | null;
  entry_path: string | null;
  rate: number | null;
  confidence: number | null;
  slices: string[];
};

export type FinishedCase = LabelCase & Labelled;

export function findMeasure(version: EvaluatorVersion, name: string | undefined): Measure {
  const measures = measuresOfVersion(version);
  const measure = name === undefined ? measures[0] : measures.find((one) => one.name === name);
  if (measure) return measure;
  throw invalidField("measure", `version ${version.number} has ${measures.map((one) => one.name).join(", ")}`);
}

/**
 * A random share that is raised later also draws items that are already done. Were their labels left as targeted, the
 * random ones would lack just the hard cases.
 */
const DRAWN = sql`
  SELECT max(item.probability) AS probability FROM labels answer JOIN review_items item ON item.id = answer.item_id
  WHERE answer.execution_id = x.id AND answer.evaluator_id = gold.evaluator_id AND answer.measure = gold.measure
    AND answer.decides`;

/** Every gold label on the measure that the caller may see, whether the version has judged it or not. */
export async function loadLabelCases(
  ctx: Context,
  version: EvaluatorVersion,
  measure: Measure,
  sliceBy?: string,
): Promise<LabelCase[]> {
  const rows = await ctx.db.$queryRaw<(Omit<LabelCase, "slices"> & { slices: string[] | string | null })[]>`
    SELECT gold.id AS label_id, x.external_id AS execution_id, x.agent_id, gold.value,
           CASE WHEN drawn.probability IS NULL THEN gold.selection ELSE 'random' END AS selection,
           greatest(gold.probability, drawn.probability) AS probability,
           e.id AS evaluation_id, e.status, e.scores -> gold.measure AS score, e.entry_path, e.rate, e.confidence,
           ${slicesOf(sliceBy)} AS slices
    FROM ${LABELLED_CASES} CROSS JOIN LATERAL (${DRAWN}) drawn
    WHERE ${await visibleCasesOf(ctx, version.id)} AND gold.measure = ${measure.name}
    ORDER BY x.id DESC`;
  return rows.map((row) => ({ ...row, slices: [row.slices ?? []].flat() }));
}

export function finishedOf(measure: Measure, cases: readonly LabelCase[]): FinishedCase[] {
  return cases.flatMap((one) => {
    const labelled = toLabelled(measure, one);
    return labelled ? { ...one, ...labelled } : [];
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
