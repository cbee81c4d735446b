import { pseudonymOf } from "@crivo/core/privacy/pseudonym";
import { recordAuditWithReason } from "#platform/audit/record-audit";
import { lockFeedback } from "#platform/database/locks";
import { allOf, sql } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { eraseFeedback } from "#records/copies/erase-feedback";
import { hasRunWhere } from "#records/feedback/feedback-subjects";
import { allowErasing } from "#records/privacy/copy";
import type { ErasureFilter } from "./select-executions.ts";

/** Feedback whose run has not come has only an id to be found by. Whether that run would meet the rest of the filter is unknown. */
export async function eraseEarlyFeedback(
  ctx: Context,
  { ids, conversation_id }: ErasureFilter,
  reason: string,
): Promise<void> {
  if (!ids && !conversation_id) return;
  const key = conversation_id ? pseudonymOf(conversation_id) : null;
  const isNamed = allOf(
    sql`(f.execution_id = ANY(${ids ?? []}::text[]) OR f.conversation_key = ${key}::text) AND NOT ${hasRunWhere(allOf())}`,
    ctx.actor.agents && sql`f.agents <> '{}' AND f.agents <@ ${ctx.actor.agents}::text[]`,
  );
  await ctx.db.$transaction(async (tx) => {
    await lockFeedback(tx, ctx.orgId);
    await allowErasing(tx);
    const feedback = await eraseFeedback(tx, ctx.orgId, isNamed, { at: ctx.now(), cause: "request" });
    if (feedback === 0) return;
    const after = {
      by: [ids ? "ids" : "conversation_id"],
      count: 0,
      execution_ids: [],
      erased_before: ids ?? [],
      feedback,
    };
    await recordAuditWithReason(tx, ctx, { action: "executions.erased", subject: "executions", after }, reason);
  });
}
