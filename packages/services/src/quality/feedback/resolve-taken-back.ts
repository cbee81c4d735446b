import { phrase, word } from "@crivo/core/wording/phrase";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { lockAgents } from "#platform/database/locks";
import { queryColumn, queryRows, rowsOf, sql } from "#platform/database/sql";
import { SYSTEM } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { makeResolution } from "#quality/alerts/answer-alert";
import { revisionsRatedWith } from "#records/feedback/feedback-subjects";
import type { Recorded } from "./record-opinions.ts";

/**
 * Resolves the alerts whose last breach these opinions have taken back. Call it once the policies have tested them, so
 * that one which is still bad has joined its alert. The score itself must have changed: or a new comment would end an
 * alert whose policy has been retired.
 */
export async function resolveTakenBack(tx: Transaction, ctx: Context, recorded: Recorded[]): Promise<void> {
  const opinions = recorded.map(({ execution_id, evaluator_id, scores }) => ({ execution_id, evaluator_id, scores }));
  // Look-ups for each opinion, which stale statistics can't make quadratic.
  const touched = await queryRows(tx, z.object({ id: z.string(), agent_id: z.string() }))`
    SELECT DISTINCT alert.id, alert.agent_id
    FROM ${rowsOf(opinions, sql`fresh`, sql`execution_id bigint, evaluator_id uuid, scores jsonb`)}, LATERAL (
      SELECT id, evaluator_id, scores FROM evaluations WHERE execution_id = ANY(${revisionsRatedWith(sql`fresh.execution_id`)})
        AND past_opinion > 0 OFFSET 0
    ) past, LATERAL (SELECT alert_id, measure FROM breaches WHERE evaluation_id = past.id OFFSET 0) breach
    JOIN alerts alert ON alert.id = breach.alert_id
    WHERE alert.resolved_at IS NULL AND alert.kind = 'breach' AND past.evaluator_id = fresh.evaluator_id
      AND fresh.scores -> breach.measure <> past.scores -> breach.measure`;
  if (touched.length === 0) return;
  await lockAgents(
    tx,
    touched.map(({ agent_id }) => agent_id),
  );

  const ended = await queryColumn(tx, z.string())`
    SELECT id FROM alerts alert WHERE id = ANY(${touched.map(({ id }) => id)}::uuid[]) AND resolved_at IS NULL AND NOT EXISTS (
      SELECT FROM breaches WHERE alert_id = alert.id AND (SELECT past_opinion FROM evaluations WHERE id = evaluation_id) = 0
    ) ORDER BY id FOR UPDATE`;
  const reason = word(phrase("alert.taken_back"));
  for (const id of ended) await makeResolution(tx, { ...ctx, actor: SYSTEM }, { id, reason, judge_was_wrong: false });
}
