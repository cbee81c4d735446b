// Where an execution's content is copied to. A dry run counts by these, and an erasure removes by them.

import type { ErasureCause } from "@crivo/core/privacy/settings";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryColumn, queryRows, type Sql, sql } from "#platform/database/sql";
import { NEEDS_SCORES } from "#records/evaluations/unjudged";
import { conversationsHolding } from "#records/subjects/conversations";

/** The executions with these senders' ids in every revision, their steps and the conversations that hold them, as an array of row ids. */
export function revisionsOf(orgId: string, executionIds: string[]): Sql {
  const named = sql`SELECT id FROM executions WHERE org_id = ${orgId}::uuid AND external_id = ANY(${executionIds}::text[])`;
  return sql`ARRAY(${named} UNION ${conversationsHolding(sql`ARRAY(${named})`)})`;
}

/** A pair's prompt holds both of its runs. */
export function findEvaluations(
  db: Transaction,
  orgId: string,
  executionIds: string[],
): Promise<{ id: string; is_unfinished: boolean }[]> {
  const revisions = revisionsOf(orgId, executionIds);
  return queryRows(db, z.object({ id: z.string(), is_unfinished: z.boolean() }))`
    SELECT id, status IN ('queued', 'error') AND ${NEEDS_SCORES} AS is_unfinished
    FROM evaluations e WHERE execution_id = ANY(${revisions}) OR baseline_execution_id = ANY(${revisions})`;
}

export type Quotes = { label_ids: string[]; guideline_ids: string[] };

/**
 * The labels whose episodes hold these executions, and the guidelines that go with them. Nothing tells which source
 * gave a guideline its words, so a request takes it with any of them. Retention takes it with the last, or a judge
 * would lose its best-founded guidelines first.
 */
export async function findRemembered(
  db: Transaction,
  orgId: string,
  executionIds: string[],
  cause: ErasureCause,
): Promise<Quotes & { episodes: number }> {
  const episodes = await queryRows(db, z.object({ label_id: z.string(), has_content: z.boolean() }))`
    SELECT label_id, bool_or(input IS NOT NULL) AS has_content FROM episodes
    WHERE org_id = ${orgId}::uuid AND (execution_id = ANY(${executionIds}::text[]) OR label_id = ANY(ARRAY(
      SELECT id::text FROM labels WHERE execution_id = ANY(${revisionsOf(orgId, executionIds)})))) GROUP BY 1`;
  const label_ids = episodes.map(({ label_id }) => label_id);
  if (label_ids.length === 0) return { label_ids, guideline_ids: [], episodes: 0 };
  const guideline_ids = await queryColumn(db, z.string())`
    WITH held AS (
      SELECT g.* FROM guidelines g JOIN memories memory ON memory.id = g.memory_id
      WHERE memory.org_id = ${orgId}::uuid AND g.text <> ''
    )
    SELECT id FROM held GROUP BY id
    HAVING bool_or(source_label_ids && ${label_ids}::text[]) AND (${cause === "request"} OR bool_and(
      source_label_ids <@ (${label_ids}::text[] || ARRAY(
        SELECT label_id FROM episodes WHERE org_id = ${orgId}::uuid AND input IS NULL))))`;
  return { label_ids, guideline_ids, episodes: episodes.filter(({ has_content }) => has_content).length };
}

/** The ids of evaluations whose stored prompt recalled any of these. Without `among` it reads every prompt that could have. */
export function findQuoting(
  db: Transaction,
  orgId: string,
  { label_ids, guideline_ids }: Quotes,
  among?: string[],
): Promise<string[]> {
  const versions = sql`
    SELECT version.id, version.evaluator_id FROM evaluator_versions version
    JOIN memories memory ON memory.org_id = ${orgId}::uuid AND memory.digest = version.definition ->> 'memory'
    WHERE EXISTS (
      SELECT FROM memory_episodes held JOIN episodes episode ON episode.org_id = held.org_id AND episode.digest = held.episode_digest
      WHERE held.memory_id = memory.id AND episode.label_id = ANY(${label_ids}::text[]))
      OR EXISTS (SELECT FROM guidelines g WHERE g.memory_id = memory.id AND g.id = ANY(${guideline_ids}::text[]))`;
  // As text, since a prompt may hold escapes that jsonb refuses. In its messages every quotation mark is escaped.
  const recalled = (field: string): Sql =>
    sql`substring(prompt.content from ${`"${field}":(\\[[^]]*\\])`}::text)::jsonb`;
  return queryColumn(db, z.string())`
    SELECT e.id FROM (${versions}) version
    JOIN evaluations e ON e.evaluator_id = version.evaluator_id AND e.evaluator_version_id = version.id
    JOIN evaluation_prompts prompt ON prompt.evaluation_id = e.id
    WHERE ${among ? sql`e.id = ANY(${among}::uuid[])` : sql`true`}
      AND (${recalled("label_ids")} ?| ${label_ids}::text[] OR ${recalled("guideline_ids")} ?| ${guideline_ids}::text[])`;
}
