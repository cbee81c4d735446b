import { stepsOf } from "@crivo/core/evaluators/unit";
import { feedbackDueMs } from "@crivo/core/feedback/feedback";
import { foldForSearch } from "@crivo/core/values/text";
import { v7 as uuid } from "uuid";
import type { Agent, Evaluator, EvaluatorVersion } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { execute, rowsOf, type Sql, sql } from "#platform/database/sql";
import { IS_BY_DISCARDED_DRAFT } from "#records/evaluators/approved-versions";
import { definitionOf } from "#records/evaluators/stored-evaluator";
import type { SampledExecution } from "#records/sampling/sample-executions";
import { expandSteps } from "#records/subjects/expand-steps";
import { writeConversations } from "#records/subjects/write-conversations";
import { adoptIntoSample } from "./adopt-into-sample.ts";
import { reopenFeedback } from "./reopen-feedback.ts";

export type Assignment = {
  agent: Agent;
  evaluator: Evaluator;
  version: EvaluatorVersion;
  samplingRevisionId: string | null;
  /** The caller stores their feedback next. Otherwise a sweep has to bring any that came earlier. */
  isAnswered?: boolean;
};

export function searchTextOf(
  names: { external_id: string; agent: string; evaluator: string },
  rationale: string | null,
): string {
  return foldForSearch([names.external_id, names.agent, names.evaluator, rationale ?? ""].join("\n"));
}

/** Gives how many were new: an execution has one evaluation per evaluator version. A step evaluator gets a run's steps. */
export async function queueEvaluations(
  tx: Transaction,
  assignment: Assignment,
  taken: (SampledExecution & { baseline_execution_id?: string })[],
  now: Date,
): Promise<number> {
  if (taken.length === 0) return 0;
  const { agent, evaluator, version, samplingRevisionId } = assignment;
  const selector = evaluator.unit === "step" && stepsOf(definitionOf(version));
  const reader = selector && { orgId: agent.org_id, versionId: version.id, selector };
  const executions = reader ? await expandSteps(tx, reader, taken) : taken;
  const isOfConversations = evaluator.unit === "conversation";
  if (isOfConversations)
    await writeConversations(
      tx,
      agent.org_id,
      taken.map(({ execution_id }) => execution_id),
    );
  const crossed = isOfConversations
    ? sql`(SELECT crossed_version_ids FROM executions WHERE id = execution_id)`
    : sql`'{}'`;
  const dueMs = feedbackDueMs(definitionOf(version));
  const rows = executions.map(({ external_id, ...execution }) => ({
    ...execution,
    id: uuid(),
    search_text: searchTextOf({ external_id, agent: agent.name, evaluator: evaluator.name }, null),
  }));
  const queued = await execute(tx)`
    WITH given AS MATERIALIZED (
      SELECT * FROM ${rowsOf(
        rows,
        sql`r`,
        sql`id uuid, execution_id bigint, agent_version_id uuid, environment text, received_at timestamptz,
            entry_path text, rate float8, sample_value float8, search_text text, baseline_execution_id bigint`,
      )}
    ), queued AS (
      INSERT INTO evaluations (id, org_id, execution_id, agent_id, agent_version_id, environment, received_at, evaluator_id,
                               evaluator_version_id, provider_id, entry_path, sampling_revision_id, rate, sample_value, created_at, status,
                               baseline_execution_id, crossed_version_ids, feedback_due_at)
      SELECT id, ${agent.org_id}::uuid, execution_id, ${agent.id}::uuid, agent_version_id, environment, received_at, ${evaluator.id}::uuid,
             ${version.id}::uuid, ${version.provider_id}::uuid, entry_path, ${samplingRevisionId}::uuid, rate, sample_value, ${now}::timestamptz, 'queued',
             baseline_execution_id, ${crossed}, received_at + ${dueMs}::float8 * interval '1 ms'
      FROM given
      ON CONFLICT (execution_id, evaluator_version_id, past_opinion) DO NOTHING
      RETURNING id
    )
    INSERT INTO evaluation_texts (evaluation_id, search_text) SELECT id, search_text FROM given JOIN queued USING (id)`;
  if (queued < executions.length) await adoptIntoSample(tx, assignment, executions);
  if (dueMs !== null && queued > 0 && !assignment.isAnswered) {
    const ids = sql`ARRAY(SELECT execution_id FROM evaluations WHERE id = ANY(${rows.map(({ id }) => id)}::uuid[]))`;
    await reopenFeedback(tx, ids, evaluator.id);
  }
  return queued;
}

/** A condition on `evaluations e`. A panel that abstained has heard every member, and none is asked twice. Nor can feedback be. */
export const CAN_BE_REQUEUED = sql`(
  e.feedback_due_at IS NULL AND (e.status = 'error' OR (e.status = 'abstained' AND e.votes IS NULL))
)`;

/** What an UPDATE sets to put an evaluation back in the queue. */
export const QUEUED_AGAIN = sql`
  status = 'queued', scores = NULL, has_unknowns = false, confidence = NULL, transient_failures = 0, invalid_replies = 0,
  not_before = NULL, error_code = NULL, error_message = NULL, retried_by_sweeps = false, finished_at = NULL, dismissal = NULL,
  votes = jsonb_path_query_array(votes, '$[*] ? (exists(@.scores))'), split = NULL`;

/**
 * Puts errors and abstentions that meet `where` (on `evaluations e`) back in the queue. Their attempts stay, and so do the
 * votes that were cast; a score is never redone.
 */
export function requeueEvaluations(tx: Transaction, where: Sql): Promise<number> {
  return execute(tx)`
    UPDATE evaluations e SET ${QUEUED_AGAIN} WHERE ${CAN_BE_REQUEUED} AND NOT ${IS_BY_DISCARDED_DRAFT} AND ${where}`;
}
