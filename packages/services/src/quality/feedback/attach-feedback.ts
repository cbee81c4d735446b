import { z } from "zod";
import { routeToQueues } from "#pipeline/judging/route-evaluations";
import { enforcePolicies } from "#pipeline/policies/enforce-policies";
import type { Transaction } from "#platform/database/connect";
import { lockFeedback, lockSweepsOfAgent, shareGovernance } from "#platform/database/locks";
import { execute, hasRows, queryColumn, rowsOf, sql } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { eraseFeedback } from "#records/copies/erase-feedback";
import type { FinishedEvaluation } from "#records/evaluations/finished-evaluation";
import { requestChecksForLabels } from "#records/evaluators/stored-policies";
import { takeBadFeedback } from "#records/feedback/bad-feedback";
import { findSubjects, hasRunWhere, type Link } from "#records/feedback/feedback-subjects";
import { refreshLabelScores } from "#records/labels/label-scores";
import { allowErasing } from "#records/privacy/copy";
import { CONVERSATION_KEY, openConversationsOf } from "#records/subjects/conversations";
import { recordOpinions } from "./record-opinions.ts";
import { resolveTakenBack } from "./resolve-taken-back.ts";

/** A condition on `feedback f`. That of a draft or a paused evaluator waits, while the gate is shut anyway. */
export const CAN_BE_ATTACHED = sql`f.state = 'waiting' AND (SELECT sampling_from FROM evaluators WHERE id = f.evaluator_id) IS NOT NULL`;

/** Keeps these agents' sweeps from queueing or superseding what feedback is about to evaluate. */
export async function lockForFeedback(tx: Transaction, orgId: string, agentIds: string[]): Promise<void> {
  for (const id of [...new Set(agentIds)].sort()) await lockSweepsOfAgent(tx, orgId, id);
  await shareGovernance(tx, orgId);
  await lockFeedback(tx, orgId);
}

/**
 * Evaluates what it can of this feedback, and tests the policies. The caller holds `lockForFeedback` for `agentIds`.
 * Gives the feedback that it attached, and how many runs it gave to the evaluators that take bad feedback.
 */
export async function attachFeedback(
  tx: Transaction,
  ctx: Context,
  feedbackIds: string[],
  agentIds: string[],
): Promise<{ attached: string[]; queued: number }> {
  await forgetWordsOnErased(tx, ctx, feedbackIds);
  const ready = await queryColumn(tx, z.string())`
    SELECT id::text FROM feedback f WHERE id = ANY(${feedbackIds}::bigint[]) AND ${CAN_BE_ATTACHED}`;
  const found = await findSubjects(tx, ready);
  await openOldConversations(
    tx,
    found.filter(({ execution_id, agent_id }) => execution_id === null && agentIds.includes(agent_id)),
  );
  const links = found.filter(({ execution_id, agent_id }) => execution_id !== null && agentIds.includes(agent_id));
  if (links.length === 0) return { attached: [], queued: 0 };
  const held = new Set(found.filter((link) => !links.includes(link)).map(({ feedback_id }) => feedback_id));
  const attached = [...new Set(links.map(({ feedback_id }) => feedback_id))].filter((id) => !held.has(id));

  await execute(tx)`
    INSERT INTO feedback_links (feedback_id, execution_id)
    SELECT * FROM ${rowsOf(links, sql`link`, sql`feedback_id bigint, execution_id bigint`)} ON CONFLICT DO NOTHING`;
  const recorded = await recordOpinions(tx, links, ctx.now());
  await execute(tx)`UPDATE feedback SET state = 'attached' WHERE id = ANY(${attached}::bigint[])`;

  const executionIds = recorded.map(({ execution_id }) => execution_id);
  const queued = await takeBadFeedback(tx, ctx.orgId, executionIds, ctx.now());
  await testFinished(tx, ctx, recorded);
  await resolveTakenBack(tx, ctx, recorded);
  return { attached, queued };
}

/** Sweeps make conversations only as far back as a gate looks. Feedback on an older one would wait for ever. */
async function openOldConversations(tx: Transaction, unmade: Link[]): Promise<void> {
  if (unmade.length === 0) return;
  await execute(tx)`${openConversationsOf(sql`x.id = ANY(${unmade.map(({ run_id }) => run_id)}::bigint[])
    AND (SELECT NOT is_grouped FROM ingest_batches batch JOIN sweep_batches ON sweep_batches.id = sweep_batch_id WHERE batch.id = x.ingest_batch_id)
    AND NOT EXISTS (SELECT FROM open_conversations WHERE agent_id = x.agent_id AND conversation_key = ${CONVERSATION_KEY})`)}`;
}

/** As for a judgment: gold labels replace the scores, policies test them, and review queues take what they want. */
export async function testFinished(tx: Transaction, ctx: Context, finished: FinishedEvaluation[]): Promise<void> {
  const withLabels = await refreshLabelScores(
    tx,
    finished.map(({ id }) => id),
  );
  const tested = new Map([...finished, ...withLabels].map((one) => [one.id, one]));
  await enforcePolicies(tx, ctx.orgId, [...tested.values()], ctx.now());
  await requestChecksForLabels(tx, withLabels);
  await routeToQueues(tx, finished, ctx.now());
}

/** The score counts, but what is said about a run that was erased may quote it. That holds while it waits too. */
async function forgetWordsOnErased(tx: Transaction, { orgId, now }: Context, feedbackIds: string[]): Promise<void> {
  const isOnErased = sql`f.id = ANY(${feedbackIds}::bigint[]) AND ${hasRunWhere(sql`x.erased_at IS NOT NULL`)}`;
  if (!(await hasRows(tx)`SELECT id FROM feedback f WHERE erased_at IS NULL AND ${isOnErased} LIMIT 1`)) return;
  await allowErasing(tx);
  await eraseFeedback(tx, orgId, isOnErased, { at: now(), cause: "request" });
}
