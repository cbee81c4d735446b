import { isSameScale } from "@crivo/core/evaluators/measure";
import type { Unit } from "@crivo/core/evaluators/unit";
import { STRETCH_MS } from "@crivo/core/rollouts/conversations";
import { MINUTE_MS } from "@crivo/core/time/durations";
import { allOf, type Sql, sql } from "#platform/database/sql";
import { IS_CANCELLED } from "#records/evaluations/cancel-evaluations";
import { IS_TRAFFIC } from "#records/evaluations/traffic";
import { testedScore } from "#records/labels/label-scores";
import { currentStepOf, planOf, type StoredRollout } from "#records/releases/stored-rollout";
import { runOfEvaluation } from "#records/subjects/step-counts";
import type { Source } from "#release/promotions/load-metrics";

const OVERDUE_MS = 15 * MINUTE_MS;
const WAITING = JSON.stringify({ score: null, judged: null, state: "waiting" });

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
 * interval. A run's steps are one row, with a list of results. A conversation counts if it began within the step.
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
    WHERE e.execution_id = own.execution_id AND e.evaluator_version_id = ANY(${alike}::uuid[]) AND e.entry_path = 'retry'
    ORDER BY ${score} IS NULL, e.id DESC LIMIT 1`;
  const isOwn = allOf(
    later.length > 0 &&
      sql`NOT EXISTS (SELECT FROM evaluations WHERE execution_id = e.execution_id AND ${isInStepSample(rollout, later)})`,
  );
  const judged = sql`
    SELECT execution_id, run_id, coalesce(CASE WHEN own.failed THEN (${retried}) END, own.result) AS result FROM (
      SELECT execution_id, ${placeOf(source.unit)} AS run_id, ${result} AS result, has_unknowns AND ${score} IS NULL AS failed
      FROM evaluations e WHERE ${isInStepSample(rollout, [source.id])} AND ${isOwn}
    ) own`;
  const arm = sql`CASE x.agent_version_id WHEN ${rollout.candidate_version_id}::uuid THEN 'candidate'
                                          WHEN ${rollout.stable_version_id}::uuid THEN 'stable' ELSE 'unnamed' END`;
  const columns = sql`x.external_id, x.slices, x.version_inferred, ${groupKey("execution")} AS shadow_of, ${arm} AS arm`;
  if (source.unit === "conversation")
    return sql`
      SELECT opening.id, opening.received_at, ${columns}, NULL::text AS conversation,
             CASE WHEN opening.received_at >= (${oldestOpen(rollout)}) THEN ${WAITING}::json ELSE result END AS result
      FROM (${judged}) own JOIN executions x ON x.id = own.execution_id JOIN executions opening ON opening.id = own.run_id
      WHERE opening.received_at >= ${currentStepOf(rollout).started_at}`;
  const runs =
    source.unit === "step" ? sql`SELECT run_id, json_agg(result) AS result FROM (${judged}) steps GROUP BY 1` : judged;
  return sql`
    SELECT x.id, x.received_at, ${columns}, ${groupKey("conversation")} AS conversation, result
    FROM (${runs}) own JOIN executions x ON x.id = own.run_id`;
}

/** For `evaluations e`: the run that gives it its place in the order of arrival. That is a step's own, or a conversation's first. */
export function placeOf(unit: Unit): Sql {
  return runOfEvaluation(unit === "execution" ? unit : "step");
}

/**
 * When the oldest conversation began that is still open. Those that began later wait for it, or the ones that end
 * soonest could clear a step by themselves. One that has been talking for over a stretch is not waited for.
 */
function oldestOpen(rollout: StoredRollout): Sql {
  return sql`
    SELECT min(open_since) FROM open_conversations
    WHERE agent_id = ${rollout.agent_id}::uuid AND NOT is_shadow AND open_since >= ${currentStepOf(rollout).started_at}
      AND (version_ids = '{}' OR version_ids && ARRAY[${rollout.stable_version_id}, ${rollout.candidate_version_id}]::uuid[])
      AND extract(epoch FROM coalesce(quiet_since, open_since) - open_since) * 1000 < ${STRETCH_MS}::int`;
}
