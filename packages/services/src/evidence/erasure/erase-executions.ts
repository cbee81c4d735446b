import { erasureResultSchema, MAX_ERASED_AT_ONCE } from "@crivo/core/privacy/erasure";
import { reasonSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { sealRecords } from "#evidence/audit-log/seal-records";
import { assembleEndedTraces } from "#pipeline/traces/assemble-traces";
import { recordAuditWithReason } from "#platform/audit/record-audit";
import { execute, sql } from "#platform/database/sql";
import { invalidField } from "#platform/errors";
import { eraseAnswers } from "#platform/idempotency/run-once";
import type { Context } from "#platform/use-cases/context";
import { flagSchema } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { ERASED_IN_ONE_BATCH, eraseContent } from "#records/copies/erase-content";
import { eraseFromEntries } from "#records/copies/erase-format-1";
import { finishMemoryErasures } from "#records/copies/erase-memory";
import { countCases, findMinedCases, findRunsOfCases } from "#records/copies/find-cases";
import type { Mark } from "#records/privacy/copy";
import { eraseEarlyFeedback } from "./erase-early-feedback.ts";
import { erasureFilterSchema, selectExecutions } from "./select-executions.ts";
import { surveyErasure } from "./survey-erasure.ts";

export const eraseExecutions = defineUseCase({
  summary: "Remove the content of executions for good, from wherever it was copied. Digests, scores and costs stay",
  permission: "executions:erase",
  input: z.strictObject({
    filter: erasureFilterSchema.describe("All of its conditions must hold."),
    reason: reasonSchema.optional().describe("Needed unless it is a dry run. The audit log shows it."),
    dry_run: flagSchema.default(false).describe("Count without erasing anything."),
  }),
  output: erasureResultSchema,
  async run(ctx, { filter, reason, dry_run }) {
    if (!dry_run && !reason) throw invalidField("reason", "issue.no_reason");
    await assembleEndedTraces(ctx, ctx.orgId);
    const { erased = [], fresh = [] } = Object.groupBy(await selectExecutions(ctx, filter), ({ is_erased }) =>
      is_erased ? "erased" : "fresh",
    );
    const taken = fresh.slice(0, MAX_ERASED_AT_ONCE);
    const ids = taken.map(({ id }) => id);
    const erasedIds = erased.map(({ id }) => id);
    const result = {
      dry_run,
      executions: taken.length,
      shadow_runs: taken.filter(({ is_shadow }) => is_shadow).length,
      already_erased: erased.length,
      remaining: fresh.length - taken.length,
      ...(await surveyErasure(ctx, ids, erasedIds)),
    };
    if (dry_run || !reason) return result;

    // A seal takes the digests of a judgment's content, which it can do only while that is there.
    await sealRecords(ctx, ctx.orgId);
    // Not the filter's values, which may be the very thing that is to go.
    const by = Object.keys(filter);
    // Those that were erased before come too, since retention leaves cases. An erased case's runs go in the next round.
    let round = [...ids, ...erasedIds];
    do {
      for (let start = 0; start < round.length; start += ERASED_IN_ONE_BATCH)
        await eraseBatch(ctx, round.slice(start, start + ERASED_IN_ONE_BATCH), { reason, by });
      round = await findRunsOfCases(ctx.db, ctx.orgId, sql`c.erased_at IS NOT NULL`);
    } while (round.length > 0);
    await eraseEarlyFeedback(ctx, filter, reason);
    await finishMemoryErasures(ctx, ctx.orgId);
    return result;
  },
});

type Request = { reason: string; by: string[] };

/** The reason is kept beside the chain, since it may name the person. Erasing by id again replaces it. */
function eraseBatch(ctx: Context, ids: string[], { reason, by }: Request): Promise<void> {
  return ctx.db.$transaction(async (tx) => {
    const { orgId } = ctx;
    const mark: Mark = { at: ctx.now(), cause: "request" };
    const cases = countCases(await findMinedCases(tx, orgId, ids));
    const execution_ids = await eraseContent(tx, orgId, ids, mark);
    const isEarlier = sql`a.org_id = ${orgId}::uuid AND a.subject_kind = 'executions' AND a.subject = 'executions'
      AND jsonb_exists_any((a.after -> 'execution_ids') || coalesce(a.after -> 'erased_before', '[]'), ${ids}::text[])`;
    const replaced = by.includes("ids")
      ? (await execute(tx)`DELETE FROM audit_reasons USING audit_entries a WHERE a.id = entry_id AND ${isEarlier}`) +
        (await eraseFromEntries({ tx, orgId, mark }, isEarlier))
      : 0;
    await eraseAnswers(tx, orgId);
    if (execution_ids.length + cases + replaced === 0) return;
    const erased_before = ids.filter((id) => !execution_ids.includes(id));
    const after = { by, count: execution_ids.length, execution_ids, erased_before, cases };
    await recordAuditWithReason(tx, ctx, { action: "executions.erased", subject: "executions", after }, reason);
  });
}
