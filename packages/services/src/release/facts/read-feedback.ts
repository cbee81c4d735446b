import { type FeedbackFacts, feedbackFactsSchema } from "@crivo/core/gate/feedback";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { allOf, hasRows, queryRow, type Sql, sql } from "#platform/database/sql";
import { IS_CHOSEN } from "#records/evaluations/traffic";
import { hasRunWhere } from "#records/feedback/feedback-subjects";
import type { EvidenceQuestion } from "./read-evidence.ts";
import { couldBind, isComing } from "./unaccounted-runs.ts";

/** `FeedbackFacts` as JSON, for the statement that reads the rest of the evidence. */
export function feedbackFactsOf(question: EvidenceQuestion, volunteered: boolean): Sql {
  const { orgId, evaluatorId, lineage } = question;
  // What is said of the runs that are left out can still open an alert.
  const couldBlock = couldBind({ ...question, cutoff: question.sweepCutoff ?? question.cutoff });
  // Feedback on one turn counts on the whole conversation, and so binds the versions of the other turns too.
  const binds =
    question.unit === "conversation"
      ? sql`(${couldBlock} OR EXISTS (
          SELECT FROM executions WHERE conversation_key = x.conversation_key AND agent_id = x.agent_id AND ${couldBlock}))`
      : couldBlock;
  const isOwed = allOf(
    sql`evaluator_version_id = ANY(${lineage.all}::uuid[])`,
    IS_CHOSEN,
    isComing(question),
    couldBind(question),
  );
  return sql`(
    SELECT json_build_object('volunteered', ${volunteered}::boolean, 'owed', count(DISTINCT execution_id),
      'due_at', to_char(max(feedback_due_at) AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'),
      'unattached', (
        SELECT count(*) FROM feedback f
        WHERE org_id = ${orgId}::uuid AND state = 'waiting' AND evaluator_id = ${evaluatorId}::uuid AND ${hasRunWhere(binds)}
      ))
    FROM evaluations WHERE NOT ${volunteered}::boolean AND ${isOwed}
  )`;
}

/** The runs, or the conversations, that could bind the version and came after `after`, up to the cutoff. */
export async function countYounger(tx: Transaction, question: EvidenceQuestion, after: Date): Promise<number> {
  const { runs } = await queryRow(tx, z.object({ runs: z.int() }))`
    SELECT coalesce(sum(executions), 0)::int AS runs FROM ingest_batches
    WHERE ${couldBind(question)} AND unit = ${question.unit} AND received_at > ${after}::timestamptz`;
  return runs;
}

/** Volunteered feedback is no evidence, so all that the gate asks is whether some has yet to be tested. */
export async function readVolunteered(
  tx: Transaction,
  question: EvidenceQuestion,
): Promise<{ feedback: FeedbackFacts; being_applied: boolean }> {
  const { feedback } = await queryRow(tx, z.object({ feedback: feedbackFactsSchema }))`
    SELECT ${feedbackFactsOf(question, true)} AS feedback`;
  const being_applied = await hasRows(tx)`
    SELECT id FROM policy_applications WHERE evaluator_id = ${question.evaluatorId}::uuid AND finished_at IS NULL`;
  return { feedback, being_applied };
}
