import type { Labelled } from "@crivo/core/calibration/figures";
import { type Measure, readScore } from "@crivo/core/evaluators/measure";
import type { Context } from "../context.ts";
import { allOf, queryOne, type Sql, sql } from "../database/sql.ts";
import { executionsOf } from "../evaluators/recent-executions.ts";
import { withoutHoldoutRuns } from "../experiments/hide-holdout.ts";
import { GOLD_LABELS } from "../labels/gold-labels.ts";

/**
 * Whether `version` remembers a label on `gold`'s measure of the execution `x` or of a sibling, be it one that has since
 * changed. A sibling is never recalled, but the guidelines were drawn from it.
 */
const IS_REMEMBERED = sql`EXISTS (
  SELECT FROM episodes episode
  JOIN memory_episodes held ON held.episode_digest = episode.digest
  JOIN memories memory ON memory.id = held.memory_id AND memory.org_id = episode.org_id
  WHERE episode.org_id = x.org_id AND episode.measure = gold.measure
    AND episode.sibling_keys && array_append(x.group_keys, 'execution:' || x.external_id)
    AND memory.digest = version.definition ->> 'memory'
)`;

const GOLD_OF_VERSIONS = sql`
  evaluator_versions version
  JOIN ${GOLD_LABELS} gold ON gold.evaluator_id = version.evaluator_id
  JOIN executions x ON x.id = gold.execution_id AND NOT x.superseded`;

/**
 * The labels that count for each evaluator `version`: the `gold` label, its execution `x`, and the version's evaluation
 * `e` of it, if any. Every figure, status and list of calibration reads this, so a rule on which labels count goes here.
 */
export const LABELLED_CASES = sql`
  ${GOLD_OF_VERSIONS} AND (version.definition ->> 'memory' IS NULL OR NOT ${IS_REMEMBERED})
  LEFT JOIN evaluations e ON e.execution_id = x.id AND e.evaluator_version_id = version.id AND NOT e.superseded`;

/** A condition on `LABELLED_CASES`: one version's, as far as the caller may see them. */
export async function visibleCasesOf(ctx: Context, versionId: string): Promise<Sql> {
  return allOf(sql`version.id = ${versionId}::uuid`, await executionsOf(ctx), await withoutHoldoutRuns(ctx));
}

/** The labels on a measure that don't count, because the version has learned from their executions or from siblings. */
export async function countRemembered(ctx: Context, versionId: string, measure: string): Promise<number> {
  const where = allOf(await visibleCasesOf(ctx, versionId), sql`gold.measure = ${measure}`, IS_REMEMBERED);
  return (await queryOne<{ count: number }>(ctx.db, sql`SELECT count(*)::int FROM ${GOLD_OF_VERSIONS} WHERE ${where}`))
    .count;
}

export type StoredCase = { value: unknown; status: string | null; score: unknown };

/** Undefined while the judge has not finished, and for a label that this version's scale no longer holds. */
export function toLabelled(measure: Measure, { value, status, score }: StoredCase): Labelled | undefined {
  const human = readScore(measure, value);
  if (human === undefined || status === null || status === "queued") return undefined;
  return { human, judge: readScore(measure, score) ?? null, isError: status === "error" };
}
