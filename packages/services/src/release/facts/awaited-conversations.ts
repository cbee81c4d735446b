import { z } from "zod";
import { isUngrouped } from "#pipeline/conversations/assemble-conversations";
import { holdsGate } from "#pipeline/conversations/close-conversations";
import type { Transaction } from "#platform/database/connect";
import { allOf, queryRow, type Sql, sql } from "#platform/database/sql";
import { isEvidence } from "#records/environments/read-environments";
import { IS_CHOSEN } from "#records/evaluations/traffic";
import { IS_UNJUDGED } from "#records/evaluations/unjudged";
import { awaitsSweep } from "#records/sampling/decisions";
import { IS_SHADOW } from "#records/subjects/conversations";
import { bindsVersion } from "#records/subjects/population";
import type { EvidenceQuestion } from "./read-evidence.ts";
import { couldBind } from "./unaccounted-runs.ts";

/** How many conversations that bind the version have turns, received up to the cutoff, that nothing accounts for yet. */
export function countAwaitedConversations(question: EvidenceQuestion): Sql {
  const { orgId, agentId, agentVersionId: versionId, since, cutoff, openBy, sweepCutoff } = question;
  const isUngroupedBatch = sql`sweep_batch_id = ANY(ARRAY(
    SELECT id FROM sweep_batches WHERE ${isUngrouped(orgId, since)} AND agent_id = ${agentId}::uuid))`;
  return sql`(
    (SELECT count(*) FROM open_conversations c WHERE agent_id = ${agentId}::uuid AND ${holdsGate({ versionId, cutoff })}
       AND ${allOf(openBy && sql`c.open_since <= ${openBy}::timestamptz`)})
    + (SELECT coalesce(sum(executions), 0) FROM ingest_batches WHERE ${couldBind(question)} AND ${isUngroupedBatch})
    + ${countContinuedByOthers(question, sql`sweep_batch_id IS NULL`)} + ${countContinuedByOthers(question, isUngroupedBatch)}
    + ${cutoff && !sweepCutoff ? countStraddling(question, cutoff) : sql`0`}
  )::int`;
}

/** Those that would be the version's evidence, had no other version a turn in them. */
export async function countCrossedConversations(tx: Transaction, question: EvidenceQuestion): Promise<number> {
  const { crossed } = await queryRow(tx, z.object({ crossed: z.int() }))`
    SELECT coalesce(sum(executions), 0)::int AS crossed FROM ingest_batches
    WHERE agent_version_id IS NULL AND crossed_version_ids <> '{}' AND ${allOf(couldBind(question), isEvidence(question))}`;
  return crossed;
}

/** Another version's turn, in an ingest batch that meets `where`, binds this version too if its conversation does. */
function countContinuedByOthers({ orgId, agentId, agentVersionId, cutoff }: EvidenceQuestion, where: Sql): Sql {
  const isOfOthers = allOf(
    sql`org_id = ${orgId}::uuid AND agent_id = ${agentId}::uuid AND agent_version_id <> ${agentVersionId}::uuid`,
    cutoff && sql`received_at <= ${cutoff}::timestamptz`,
  );
  return sql`(
    SELECT count(*) FROM (
      SELECT DISTINCT conversation_key, ${IS_SHADOW} AS is_shadow FROM executions x
      WHERE conversation_key IS NOT NULL AND ingest_batch_id = ANY(ARRAY(SELECT id FROM ingest_batches WHERE ${where} AND ${isOfOthers}))
    ) c WHERE (
      SELECT true FROM executions x
      WHERE org_id = ${orgId}::uuid AND conversation_key = c.conversation_key AND agent_id = ${agentId}::uuid AND unit = 'execution'
        AND ingest_batch_id IS NOT NULL AND ${IS_SHADOW} = c.is_shadow AND ${bindsVersion(agentVersionId)} LIMIT 1
    )
  )`;
}

/**
 * A turn after the cutoff moves its conversation past it. The earlier turns must not escape the gate that way, unless
 * the gate leaves out what is not due: feedback on a conversation is due by its last turn.
 */
function countStraddling({ agentId, agentVersionId, evaluatorId, lineage }: EvidenceQuestion, cutoff: Date): Sql {
  return sql`(
    SELECT count(*) FROM (
      SELECT * FROM ingest_batches
      WHERE agent_id = ${agentId}::uuid AND unit = 'conversation' AND received_at > ${cutoff}::timestamptz AND ${bindsVersion(agentVersionId)}
    ) x JOIN executions whole ON whole.ingest_batch_id = x.id
    WHERE EXISTS (SELECT FROM executions WHERE id = ANY(whole.source_ids) AND received_at <= ${cutoff}::timestamptz)
      AND (${awaitsSweep(sql`${evaluatorId}::uuid`)} OR EXISTS (
        SELECT FROM evaluations e WHERE e.execution_id = whole.id AND e.evaluator_version_id = ANY(${lineage.all}::uuid[])
          AND ${IS_CHOSEN} AND (e.status = 'queued' OR ${IS_UNJUDGED})))
  )`;
}
