import { allOf, countRows, type Sql, sql } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { subjectsOf } from "#records/executions/visible-executions";
import { reachedDraws, WAS_SKIPPED } from "#records/labels/drawn-items";
import { GOLD_LABELS, WAITING_LABELS } from "#records/labels/gold-labels";
import { SIBLING_KEYS } from "#records/workbench/tuning-marks";

/**
 * Whether `version` remembers a label on `gold`'s measure of the execution `x` or of a sibling, be it one that has since
 * changed. A sibling is never recalled, but the guidelines were drawn from it.
 */
const IS_REMEMBERED = sql`EXISTS (
  SELECT FROM episodes episode
  JOIN memory_episodes held ON held.episode_digest = episode.digest
  JOIN memories memory ON memory.id = held.memory_id AND memory.org_id = episode.org_id
  WHERE episode.org_id = x.org_id AND episode.measure = gold.measure
    AND episode.sibling_keys && ${SIBLING_KEYS}
    AND memory.digest = version.definition ->> 'memory'
)`;

const GOLD_OF_VERSIONS = sql`
  evaluator_versions version
  JOIN ${GOLD_LABELS} gold ON gold.evaluator_id = version.evaluator_id
  JOIN executions x ON x.id = gold.execution_id AND NOT x.superseded`;

export const IS_IN_MEMORY = sql`(version.definition ->> 'memory' IS NOT NULL AND ${IS_REMEMBERED})`;

const AS_JUDGED = sql`LEFT JOIN evaluations e ON e.execution_id = x.id AND e.evaluator_version_id = version.id AND NOT e.superseded`;

/**
 * For each evaluator `version`: the `gold` label, its execution `x`, and the version's evaluation `e` of it, if any.
 * `calibrates` says which of them count for the judge.
 */
export const ALL_LABELLED_CASES = sql`${GOLD_OF_VERSIONS} ${AS_JUDGED}`;

/**
 * In the shape of `ALL_LABELLED_CASES`, the runs that were drawn at random and have no gold label: skipped, disagreed on,
 * retracted or waiting. A waiting review that agrees with the judge can't hide a judge's error, so its run counts as not
 * yet reached. Of `gateDraws`, a table of `execution_id`s, those that were erased on request are among them too.
 */
export function unansweredCases(measure: string, gateDraws: Sql): Sql {
  // The LIMIT fixes the join order. With stale statistics the planner would read all the draws for each execution.
  return sql`
    evaluator_versions version
    CROSS JOIN LATERAL (
      SELECT NULL::uuid AS id, execution_id, version.evaluator_id, ${measure}::text AS measure, NULL::jsonb AS value,
             'random' AS selection, NULL::float8 AS probability, NULL::timestamptz AS created_at, bool_or(for_gate) AS for_gate
      FROM (
        SELECT item.execution_id, false AS for_gate FROM ${reachedDraws(sql`${measure}`)}
        WHERE queue.evaluator_id = version.evaluator_id AND item.status <> 'withdrawn' AND (${WAS_SKIPPED} OR NOT EXISTS (
          SELECT FROM ${WAITING_LABELS} waiting JOIN evaluations judged USING (execution_id)
          WHERE waiting.item_id = item.id AND waiting.kind = 'review' AND waiting.measure = ${measure}
            AND judged.evaluator_version_id = version.id AND judged.scores -> waiting.measure = waiting.value
        ))
        UNION ALL SELECT execution_id, true FROM ${gateDraws}
      ) item WHERE NOT EXISTS (
        SELECT FROM ${GOLD_LABELS} given
        WHERE given.execution_id = item.execution_id AND given.evaluator_id = version.evaluator_id AND given.measure = ${measure}
      ) GROUP BY execution_id
    ) gold
    JOIN LATERAL (SELECT * FROM executions WHERE id = gold.execution_id LIMIT 1) x
      ON NOT x.superseded AND (x.erased_at IS NULL OR (gold.for_gate AND x.erasure_cause = 'request'))
    ${AS_JUDGED}`;
}

/** A condition on `ALL_LABELLED_CASES`: one version's, as far as the caller may see them. */
async function visibleCasesOf(ctx: Context, versionId: string): Promise<Sql> {
  return allOf(sql`version.id = ${versionId}::uuid`, await subjectsOf(ctx));
}

/** The labels on a measure that don't count, because the version has learned from their executions or from siblings. */
export async function countRemembered(ctx: Context, versionId: string, measure: string): Promise<number> {
  const where = allOf(await visibleCasesOf(ctx, versionId), sql`gold.measure = ${measure}`, IS_REMEMBERED);
  return countRows(ctx.db, sql`${GOLD_OF_VERSIONS} WHERE ${where}`);
}

/** The labels on a measure that don't count yet, because only one person stands behind them. */
export async function countWaiting(ctx: Context, versionId: string, measure: string): Promise<number> {
  const waiting = sql`evaluator_versions version
    JOIN ${WAITING_LABELS} gold ON gold.evaluator_id = version.evaluator_id JOIN executions x ON x.id = gold.execution_id
    WHERE gold.measure = ${measure} AND ${await visibleCasesOf(ctx, versionId)}`;
  return countRows(ctx.db, waiting);
}
