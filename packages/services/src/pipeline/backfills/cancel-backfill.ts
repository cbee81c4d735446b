import { z } from "zod";
import type { Backfill } from "#generated/client";
import { recordAudit } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { lockSweeps, shareGovernance } from "#platform/database/locks";
import { type Sql, sql } from "#platform/database/sql";
import { notFound, serviceError } from "#platform/errors";
import { isSamePerson, signatureOf, signatureSchema } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { cancelEvaluations, SAMPLED_ROW } from "#records/evaluations/cancel-evaluations";
import { IS_CHOSEN } from "#records/evaluations/traffic";
import { hasFourEyes } from "#records/organizations/read-organization";
import { awaitsSweep } from "#records/sampling/decisions";
import { backfillView, toBackfillView } from "./read-backfills.ts";

export const cancelBackfill = defineUseCase({
  summary: "Cancel a backfill. What it chose and has not judged stops costing, and is still owed to the gate",
  permission: "configure",
  input: z.strictObject({ id: z.guid() }),
  output: backfillView.extend({ cancelled: z.int().describe("How many evaluations this call took out of the queue.") }),
  async run(ctx, { id }) {
    const { backfill, cancelled } = await ctx.db.$transaction(async (tx) => {
      await lockSweeps(tx, ctx.orgId);
      await shareGovernance(tx, ctx.orgId);
      const found = await tx.backfill.findFirst({ where: { id, org_id: ctx.orgId } });
      if (!found) throw notFound("backfill", id);
      if (found.cancelled_at) return { backfill: found, cancelled: 0 };
      if (!found.sampled_at) await refuseToStopDeciding(tx, ctx, found);

      const now = ctx.now();
      const evaluator = await tx.evaluator.findUniqueOrThrow({ where: { id: found.evaluator_id } });
      const isCurrent = evaluator.current_version_id === found.evaluator_version_id;
      const cancelled = await cancelEvaluations(tx, isQueuedBy(found, isCurrent), now);
      if (found.sampled_at && cancelled === 0) throw serviceError("backfill_done");
      const data = { cancelled_at: now, ...(!found.sampled_at && { sampled_at: now, error: null }) };
      const after = { id, executions: found.executions, decided: found.decided, cancelled };
      await recordAudit(tx, ctx, { action: "evaluator.backfill_cancelled", subject: evaluator.name, after });
      return { backfill: await tx.backfill.update({ where: { id }, data }), cancelled };
    });
    return { ...(await toBackfillView(ctx, backfill)), cancelled };
  },
});

/** What a backfill never reaches is as if nobody had asked for it, which only whoever did ask may decide alone. */
async function refuseToStopDeciding(tx: Transaction, ctx: Context, backfill: Backfill): Promise<void> {
  if (backfill.kind !== "requested") throw serviceError("still_deciding.for_gate");
  if (isSamePerson(signatureOf(ctx.actor), signatureSchema.parse(backfill.requested_by))) return;
  const isDraft = (await tx.evaluatorApproval.count({ where: { version_id: backfill.evaluator_version_id } })) === 0;
  if (!isDraft && (await hasFourEyes(tx, ctx.orgId))) throw serviceError("still_deciding.four_eyes");
}

/**
 * A condition on `evaluations e`. A sweep passes over the new traffic that the current version's backfill reached
 * first, so those evaluations are the sweep's, and stay: cancelling them would leave live runs unwatched.
 */
function isQueuedBy(backfill: Backfill, isCurrent: boolean): Sql {
  const { id, evaluator_id, evaluator_version_id, sampling_revision_id } = backfill;
  const isSwept = sql`EXISTS (
    SELECT FROM sampling_decisions d WHERE d.sweep_batch_id = x.sweep_batch_id
      AND d.evaluator_version_id = done.evaluator_version_id AND x.received_at >= d.received_from
  )`;
  const willBeSwept = isCurrent ? awaitsSweep(sql`${evaluator_id}::uuid`) : sql`false`;
  const batches = sql`
    SELECT x.id FROM backfilled_batches done JOIN ingest_batches x ON x.id = done.ingest_batch_id
    WHERE done.evaluator_version_id = ${evaluator_version_id}::uuid AND done.backfill_id = ${id}::uuid
      AND (done.additional OR NOT (${isSwept} OR ${willBeSwept}))`;
  return sql`
    e.evaluator_version_id = ${evaluator_version_id}::uuid AND e.sampling_revision_id = ${sampling_revision_id}::uuid
    AND e.created_at >= ${backfill.created_at}::timestamptz AND ${IS_CHOSEN}
    AND (SELECT ingest_batch_id FROM executions WHERE id = ${SAMPLED_ROW}) IN (${batches})`;
}
