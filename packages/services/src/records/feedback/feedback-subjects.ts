import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows, type Sql, sql } from "#platform/database/sql";
import { CONVERSATION_KEY, IS_SHADOW } from "#records/subjects/conversations";

const IS_SENT_RUN = sql`x.org_id = f.org_id AND x.unit = 'execution' AND NOT x.superseded AND x.experiment_id IS NULL
  AND (f.agents = '{}' OR (SELECT name FROM agents WHERE id = x.agent_id) = ANY(f.agents))`;

/**
 * For `feedback f`: a lateral table of the runs that it names and its sender may reach. Nobody saw a shadow run, so
 * feedback on its conversation is not about it.
 */
export const RUNS_OF_FEEDBACK = sql`(
  SELECT x.* FROM executions x WHERE x.external_id = f.execution_id AND ${IS_SENT_RUN}
  UNION ALL
  SELECT x.* FROM executions x WHERE x.conversation_key = f.conversation_key AND ${IS_SENT_RUN}
    AND NOT ${IS_SHADOW}
)`;

/** A condition on `feedback f`. */
export const hasRunWhere = (where: Sql): Sql => sql`EXISTS (SELECT FROM ${RUNS_OF_FEEDBACK} x WHERE ${where})`;

/** As an array: a row of `executions`, and the superseded ones that its feedback counted on before. */
export function revisionsRatedWith(executionId: Sql): Sql {
  return sql`ARRAY(
    SELECT DISTINCT link.execution_id FROM feedback_links link
    WHERE link.feedback_id = ANY(ARRAY(SELECT own.feedback_id FROM feedback_links own WHERE own.execution_id = ${executionId}))
      AND (link.execution_id = ${executionId} OR (SELECT superseded FROM executions WHERE id = link.execution_id))
  )`;
}

const linkRow = z.object({
  feedback_id: z.string(),
  run_id: z.string(),
  execution_id: z.string().nullable(),
  agent_id: z.string(),
});
export type Link = z.output<typeof linkRow>;

/**
 * The rows of `executions` that this feedback is to be evaluated on. `execution_id` is null for a conversation that no
 * revision holds yet. Where the evaluator scores runs, a conversation counts once for each version that had a part in
 * it: on the turn that its earlier feedback is on, or else on the last.
 */
export function findSubjects(db: Transaction, feedbackIds: string[]): Promise<Link[]> {
  return queryRows(db, linkRow)`
    SELECT DISTINCT f.id::text AS feedback_id, run.id::text AS run_id, run.agent_id, (CASE WHEN evaluator.unit = 'execution' THEN run.id ELSE (
      SELECT max(x.id) FROM executions x
      WHERE (x.org_id, x.conversation_key, x.agent_id) = (f.org_id, run.key, run.agent_id) AND ${IS_SHADOW} = run.is_shadow
        AND x.unit = 'conversation' AND NOT x.superseded AND run.id <= ANY(x.source_ids)
    ) END)::text AS execution_id
    FROM feedback f JOIN evaluators evaluator ON evaluator.id = f.evaluator_id, LATERAL (
      SELECT DISTINCT ON (x.agent_id, x.agent_version_id) x.*, ${CONVERSATION_KEY} AS key, ${IS_SHADOW} AS is_shadow
      FROM ${RUNS_OF_FEEDBACK} x
      ORDER BY x.agent_id, x.agent_version_id, evaluator.unit = 'execution' AND x.external_id IN (
        SELECT (SELECT external_id FROM executions WHERE id = link.execution_id) FROM feedback_links link
        WHERE link.feedback_id = ANY(ARRAY(
          SELECT id FROM (SELECT id, evaluator_id FROM feedback WHERE org_id = f.org_id AND conversation_key = f.conversation_key OFFSET 0) earlier
          WHERE earlier.evaluator_id = f.evaluator_id))
      ) DESC, coalesce(x.started_at, x.received_at) DESC, x.id DESC
    ) run
    WHERE f.id = ANY(${feedbackIds}::bigint[])`;
}
