import { isSameScale } from "@crivo/core/evaluators/measure";
import { MINUTE_MS } from "@crivo/core/time/durations";
import { allOf, type Sql, sql } from "#platform/database/sql";
import { IS_CANCELLED } from "#records/evaluations/cancel-evaluations";
import { IS_TRAFFIC } from "#records/evaluations/traffic";
import { testedScore } from "#records/labels/label-scores";
import { currentStepOf, planOf, type StoredRollout } from "#records/releases/stored-rollout";
import type { Source } from "#release/promotions/load-metrics";

const OVERDUE_MS = 15 * MINUTE_MS;

/** The key in `executions x` of its conversation, or of the run that it shadows. */
export const groupKey = (kind: "conversation" | "execution"): Sql =>
  sql`(SELECT key FROM unnest(x.group_keys) key WHERE key ^@ ${`${kind}:`}::text)`;

/**
 * A condition on evaluations. A run whose outcome is always judged belongs to the random sample if the rate would have
 * taken it anyway. Leaving all of those out would hide the very failures that a rollout looks for, and taking them all
 * would inflate them.
 */
export function isInStepSample(rollout: StoredRollout, evaluatorVersionIds: string[]): Sql {
  const { agent_id, stable_version_id, candidate_version_id } = rollout;
  return sql`
    agent_id = ${agent_id}::uuid AND evaluator_version_id = ANY(${evaluatorVersionIds}::uuid[])
    AND (agent_version_id IN (${stable_version_id}::uuid, ${candidate_version_id}::uuid) OR agent_version_id IS NULL)
    AND received_at >= ${currentStepOf(rollout).started_at} AND environment = ${rollout.environment.name}
    AND ${IS_TRAFFIC} AND sample_value < rate`;
}

/** A condition on a row `live` of `randomSample`. */
export function isEligibleLiveRun(rollout: StoredRollout): Sql {
  const { eligible_slices } = planOf(rollout);
  return allOf(
    sql`live.shadow_of IS NULL`,
    eligible_slices.length > 0 && sql`live.slices && ${eligible_slices}::text[]`,
  );
}

/**
 * The runs of the current step that one of a metric's `sources` sampled, and no later one. Retries are not a fair
 * sample, so a retry under another version replaces the failed judgment here, and is left out of that version's
 * interval.
 */
export function randomSample(rollout: StoredRollout, source: Source, sources: Source[], now: Date): Sql {
  const later = sources.slice(0, sources.indexOf(source)).map(({ id }) => id);
  const alike = sources.filter(({ measure }) => isSameScale(measure, source.measure)).map(({ id }) => id);
  const score = testedScore(source.measure.name);
  const result = sql`json_build_object('score', ${score}, 'judged', e.scores -> ${source.measure.name}::text, 'state', CASE
    WHEN e.dismissal IS NOT NULL THEN 'dismissed'
    WHEN e.status = 'queued' AND e.feedback_due_at > ${now} THEN 'waiting'
    WHEN e.feedback_due_at IS NOT NULL THEN 'unjudged'
    WHEN e.status = 'queued' AND e.transient_failures = 0 AND e.created_at > ${new Date(now.getTime() - OVERDUE_MS)} THEN 'waiting'
    WHEN e.status = 'queued' OR (e.retried_by_sweeps AND NOT ${IS_CANCELLED}) THEN 'behind'
    ELSE 'unjudged' END)`;
  const retried = sql`
    SELECT ${result} FROM evaluations e
    WHERE e.execution_id = x.id AND e.evaluator_version_id = ANY(${alike}::uuid[]) AND e.entry_path = 'retry'
    ORDER BY ${score} IS NULL, e.id DESC LIMIT 1`;
  const isOwn = allOf(
    later.length > 0 &&
      sql`NOT EXISTS (SELECT FROM evaluations WHERE execution_id = e.execution_id AND ${isInStepSample(rollout, later)})`,
  );
  return sql`
    SELECT x.id, x.external_id, x.received_at, x.slices, x.version_inferred,
           ${groupKey("execution")} AS shadow_of, ${groupKey("conversation")} AS conversation,
           CASE x.agent_version_id WHEN ${rollout.candidate_version_id}::uuid THEN 'candidate'
                                   WHEN ${rollout.stable_version_id}::uuid THEN 'stable' ELSE 'unnamed' END AS arm,
           coalesce(CASE WHEN own.failed THEN (${retried}) END, own.result) AS result
    FROM (
      SELECT execution_id, ${result} AS result, has_unknowns AND ${score} IS NULL AS failed
      FROM evaluations e WHERE ${isInStepSample(rollout, [source.id])} AND ${isOwn}
    ) own JOIN executions x ON x.id = own.execution_id`;
}
