import { FEEDBACK_WAITS_DAYS } from "@crivo/core/feedback/feedback";
import { DAY_MS } from "@crivo/core/time/durations";
import { phrase, word } from "@crivo/core/wording/phrase";
import { z } from "zod";
import type { Sweep } from "#generated/client";
import { allOf, execute, hasRows, queryColumn, queryRows, type Sql, sql } from "#platform/database/sql";
import { SYSTEM } from "#platform/use-cases/actor";
import type { Context, Services } from "#platform/use-cases/context";
import { eraseFeedback } from "#records/copies/erase-feedback";
import { FINISHED_COLUMNS, finishedRow } from "#records/evaluations/finished-evaluation";
import { loadScales } from "#records/evaluators/stored-evaluator";
import { findSubjects, hasRunWhere } from "#records/feedback/feedback-subjects";
import { allowErasing } from "#records/privacy/copy";
import { attachFeedback, CAN_BE_ATTACHED, lockForFeedback, testFinished } from "./attach-feedback.ts";

/** Bounds a step's memory, and how long it holds its locks. */
const STEP = 500;

/** A sweep's part: attaches what has found its run, ends the wait for what is overdue, and expires what found none. */
export async function settleFeedback(
  services: Services,
  { org_id, agent_id }: Sweep,
  signal?: AbortSignal,
): Promise<void> {
  const ctx = { ...services, orgId: org_id, actor: SYSTEM };
  const isCovered = allOf(sql`org_id = ${org_id}::uuid`, agent_id && sql`agent_id = ${agent_id}::uuid`);
  for (let cursor: string | undefined = "0"; cursor && !signal?.aborted; )
    cursor = await attachNext(ctx, isCovered, cursor);
  while (!signal?.aborted && (await giveUpOnOverdue(ctx, isCovered)));
  await expireUnmatched(ctx);
}

async function attachNext(ctx: Context, isCovered: Sql, cursor: string): Promise<string | undefined> {
  const ids = await queryColumn(ctx.db, z.string())`
    SELECT id::text FROM feedback f WHERE org_id = ${ctx.orgId}::uuid AND id > ${cursor}::bigint AND ${CAN_BE_ATTACHED}
      AND ${hasRunWhere(isCovered)} ORDER BY f.id LIMIT ${STEP}`;
  if (ids.length === 0) return undefined;
  await ctx.db.$transaction(async (tx) => {
    const agentIds = (await findSubjects(tx, ids)).map(({ agent_id }) => agent_id);
    await lockForFeedback(tx, ctx.orgId, agentIds);
    await attachFeedback(tx, ctx, ids, agentIds);
  });
  return ids.at(-1);
}

/** False when none was left. Feedback that comes later still replaces the error. */
async function giveUpOnOverdue(ctx: Context, isCovered: Sql): Promise<boolean> {
  const now = ctx.now();
  const overdue = sql`
    SELECT id FROM evaluations WHERE status = 'queued' AND feedback_due_at <= ${now}::timestamptz AND ${isCovered} LIMIT ${STEP}`;
  if (!(await hasRows(ctx.db)`${overdue}`)) return false;
  await ctx.db.$transaction(async (tx) => {
    await lockForFeedback(tx, ctx.orgId, []);
    const ended = await queryRows(tx, finishedRow)`
      UPDATE evaluations e SET status = 'error', has_unknowns = true, finished_at = ${now}::timestamptz,
        error_code = 'no_feedback', error_message = ${word(phrase("evaluation.no_feedback"))}
      WHERE id = ANY(ARRAY(SELECT id FROM evaluations WHERE id = ANY(ARRAY(${overdue})) ORDER BY id FOR UPDATE)) AND status = 'queued'
      RETURNING ${FINISHED_COLUMNS}`;
    const scales = await loadScales(tx, ended);
    await testFinished(
      tx,
      ctx,
      ended.map((one) => ({ ...one, scores: {}, measures: scales.get(one.evaluator_version_id) ?? [] })),
    );
  });
  return true;
}

/** Its words go, since no erasure by a run's agent or metadata could ever find them. */
async function expireUnmatched({ db, orgId, now }: Context): Promise<void> {
  const isLost = sql`f.org_id = ${orgId}::uuid AND f.state = 'waiting'
    AND f.created_at <= ${new Date(now().getTime() - FEEDBACK_WAITS_DAYS * DAY_MS)}::timestamptz AND NOT ${hasRunWhere(allOf())}`;
  if (!(await hasRows(db)`SELECT id FROM feedback f WHERE ${isLost} LIMIT 1`)) return;
  await db.$transaction(async (tx) => {
    await lockForFeedback(tx, orgId, []);
    await allowErasing(tx);
    await eraseFeedback(tx, orgId, isLost, { at: now(), cause: "retention" });
    await execute(tx)`UPDATE feedback f SET state = 'expired' WHERE ${isLost}`;
  });
}
