import { applyResultSchema } from "@crivo/core/governance/governance-file";
import { nameSchema } from "@crivo/core/values/text";
import { phrase, word } from "@crivo/core/wording/phrase";
import { z } from "zod";
import type { Evaluator, EvaluatorVersion } from "#generated/client";
import { type Edit, editGovernance } from "#governance/changes/edit-governance";
import { sql } from "#platform/database/sql";
import { serviceError } from "#platform/errors";
import { defineUseCase } from "#platform/use-cases/use-case";
import { cancelEvaluations } from "#records/evaluations/cancel-evaluations";
import { loadVersion, versionNumberSchema } from "#records/evaluators/load-version";

export const discardDraft = defineUseCase({
  summary: "Discard an evaluator's draft. Its queued work stops, and its evaluations stay",
  permission: "configure",
  input: z.strictObject({ name: nameSchema, number: versionNumberSchema }),
  output: applyResultSchema,
  run: (ctx, { name, number }) =>
    editGovernance(ctx, async (edit) => {
      const { tx } = edit;
      const { evaluator, version } = await loadVersion(tx, ctx.orgId, name, number);
      if (version.discarded_at) return;
      if (await tx.evaluatorApproval.count({ where: { version_id: version.id } }))
        throw serviceError("not_a_draft", { name, number });
      // An evaluator's kind and unit are read from its newest version.
      if ((await tx.evaluatorVersion.count({ where: { evaluator_id: evaluator.id, discarded_at: null } })) === 1)
        throw serviceError("only_version", { name, number });

      await tx.evaluatorVersion.update({ where: { id: version.id }, data: { discarded_at: ctx.now() } });
      const cancelled = await stopWork(edit, version.id);
      const summary = phrase("change.discarded", { discarded: true, name, number });
      await edit.record(
        { kind: "evaluator", name, change: "discarded", summary },
        { after: { version: number, digest: version.digest, cancelled } },
      );
    }),
});

/** Gives how many evaluations it cancelled. An experiment that froze the draft goes on, or it would never finish. */
async function stopWork({ ctx, tx }: Edit, evaluator_version_id: string): Promise<number> {
  const now = ctx.now();
  await tx.backfill.updateMany({
    where: { evaluator_version_id, sampled_at: null },
    data: { sampled_at: now, cancelled_at: now, error: null },
  });
  await tx.memoryStudy.updateMany({
    where: { evaluator_version_id, finished_at: null },
    data: { error: word(phrase("job.study_discarded")), finished_at: now },
  });
  const own = sql`e.evaluator_version_id = ${evaluator_version_id}::uuid AND e.entry_path <> 'experiment'`;
  return cancelEvaluations(tx, own, now);
}

/** It keeps its number, its author and its evaluations. What was cancelled waits for a backfill or a retry. */
export async function bringBack(edit: Edit, { name }: Evaluator, draft: EvaluatorVersion): Promise<EvaluatorVersion> {
  const { id, number, digest } = draft;
  const summary = phrase("change.discarded", { discarded: false, name, number });
  await edit.record({ kind: "evaluator", name, change: "drafted", summary }, { after: { version: number, digest } });
  return edit.tx.evaluatorVersion.update({ where: { id }, data: { discarded_at: null } });
}
