import { CONTENT_GONE } from "#pipeline/judging/judge-once";
import { allOf, type Sql, sql } from "#platform/database/sql";
import { isEvidence } from "#records/environments/read-environments";
import { IS_CHOSEN } from "#records/evaluations/traffic";
import { IS_DISMISSABLE } from "#records/evaluations/unjudged";
import { testedScore } from "#records/labels/label-scores";
import { bindsVersion } from "#records/subjects/population";
import type { EvidenceQuestion } from "./read-evidence.ts";

/** A condition on ingest batches or evaluations: of the version or of none, and received up to the cutoff. */
export function couldBind({ orgId, agentId, agentVersionId, cutoff }: EvidenceQuestion): Sql {
  return allOf(
    sql`org_id = ${orgId}::uuid AND agent_id = ${agentId}::uuid`,
    bindsVersion(agentVersionId),
    cutoff && sql`received_at <= ${cutoff}::timestamptz`,
  );
}

/** A condition on evaluations: of the runs that hold the gate if they are chosen and have no score. */
export function needsAccount(question: EvidenceQuestion): Sql {
  return allOf(couldBind(question), isEvidence(question), question.isBounded && sql`agent_version_id IS NULL`);
}

/** A condition on evaluations: queued, and not feedback that is overdue. A sweep makes that an error, but the gate does not wait for one. */
export function isComing({ feedbackDueBy }: EvidenceQuestion): Sql {
  return sql`(${allOf(sql`status = 'queued'`, feedbackDueBy && sql`feedback_due_at > ${feedbackDueBy}::timestamptz`)})`;
}

const by = (versionIds: string[]): Sql => sql`e.evaluator_version_id = ANY(${versionIds}::uuid[])`;

/** For `evaluations e`. A dismissal of one that gave this measure a score was about another measure. */
function isDismissed(measure: string): Sql {
  return sql`(e.dismissal IS NOT NULL AND (e.status <> 'scored' OR e.scores -> ${measure}::text = 'null'))`;
}

/**
 * The runs with a judgment that failed or was dismissed, each with its `account` as `accountFor` gives it, and the
 * `cause` of its latest error. Indexes find those few, so it reads no other scores.
 */
export function failedRuns(question: EvidenceQuestion): Sql {
  const { lineage, measure, evaluatorVersionId } = question;
  const runsWith = (evaluation: Sql): Sql => sql`
    SELECT execution_id FROM evaluations e WHERE NOT superseded AND ${allOf(evaluation, needsAccount(question))}`;
  const [isAlike, isQueued] = [by(lineage.alike), isComing(question)];
  const isOverdue = sql`${isAlike} AND status = 'queued' AND NOT ${isQueued}`;

  return sql`
    SELECT suspect.execution_id, cause, CASE
      WHEN NOT chosen THEN 'unchosen'
      WHEN queued THEN 'queued'
      WHEN labelled OR (dismissed AND scored) THEN 'scored'
      WHEN dismissed THEN 'dismissed'
      WHEN NOT answered THEN 'untested'
      WHEN retrying_now OR (retrying AND NOT scored) THEN 'retrying'
      WHEN scored AND NOT erased THEN 'scored'
      WHEN forced THEN 'unjudged_always'
      ELSE 'unjudged_sampled' END AS account
    FROM (
      ${runsWith(sql`${isAlike} AND ${IS_DISMISSABLE} AND ${testedScore(measure)} IS NULL`)}
      UNION ${runsWith(sql`${by(lineage.all)} AND dismissal IS NOT NULL`)}
      ${question.feedbackDueBy ? sql`UNION ${runsWith(isOverdue)}` : sql``}
    ) suspect, LATERAL (
      SELECT bool_or(${IS_CHOSEN}) AS chosen,
             bool_or(${IS_CHOSEN} AND ${isQueued}) AS queued,
             bool_or(${isAlike} AND NOT ${isQueued}) AS answered,
             bool_or(${isAlike} AND label_scores -> ${measure}::text IS NOT NULL) AS labelled,
             bool_or(${isAlike} AND ${testedScore(measure)} IS NOT NULL) AS scored,
             bool_or(${isDismissed(measure)}) AS dismissed,
             bool_or(${IS_CHOSEN} AND retried_by_sweeps) AS retrying,
             bool_or(${IS_CHOSEN} AND retried_by_sweeps AND evaluator_version_id = ${evaluatorVersionId}::uuid) AS retrying_now,
             bool_or(${IS_CHOSEN} AND evaluator_version_id = ${evaluatorVersionId}::uuid AND error_code IS NOT DISTINCT FROM ${CONTENT_GONE.code}) AS erased,
             bool_or(entry_path IN ('always', 'signal')) AS forced,
             max((id::text || error_code || ' ' || error_message) COLLATE "C") AS cause
      FROM evaluations e WHERE e.execution_id = suspect.execution_id AND ${by(lineage.all)} AND past_opinion = 0
    ) run`;
}

/** Up to `limit` of the chosen runs whose account is `untested`: only versions on another scale have taken them. */
export function untestedRuns(question: EvidenceQuestion, limit: number): Sql {
  const { lineage, measure } = question;
  const others = lineage.all.filter((id) => !lineage.alike.includes(id));
  if (others.length === 0) return sql`SELECT NULL::bigint AS execution_id WHERE false`;
  const isTaken = allOf(by(others), IS_CHOSEN);
  const isSettled = sql`(${by(lineage.alike)} AND (NOT ${isComing(question)} OR ${testedScore(measure)} IS NOT NULL))
    OR ${isDismissed(measure)} OR (${IS_CHOSEN} AND ${isComing(question)})`;
  // One pass and no join, so that no estimate of the planner's can make it quadratic.
  return sql`
    SELECT execution_id FROM evaluations e WHERE ${by(lineage.all)} AND past_opinion = 0 AND ${needsAccount(question)}
    GROUP BY execution_id HAVING bool_or(${isTaken}) AND bool_or(${isSettled}) IS NOT TRUE LIMIT ${limit}`;
}

/** A condition on the rows of `failedRuns`. */
export const LACKS_SCORE = sql`account IN ('retrying', 'unjudged_always', 'unjudged_sampled')`;
