import { reasonSchema } from "@crivo/core/values/text";
import { z } from "zod";
import type { Evaluation } from "#generated/client";
import { routeToQueues } from "#pipeline/judging/route-evaluations";
import { digestOfTyped, recordAudit } from "#platform/audit/record-audit";
import { shareGovernance } from "#platform/database/locks";
import { hasRows } from "#platform/database/sql";
import { notFound, serviceError } from "#platform/errors";
import { noteSchema, signatureOf, signatureSchema } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { evaluationsMatching } from "#records/evaluations/filters";

async function loadEvaluation(ctx: Context, id: string): Promise<Evaluation> {
  const isVisible = await hasRows(ctx.db)`
    SELECT 1 FROM evaluations e WHERE e.id = ${id}::uuid AND ${await evaluationsMatching(ctx, {})}`;
  if (!isVisible) throw notFound("evaluation", id);
  return ctx.db.evaluation.findUniqueOrThrow({ where: { id } });
}

export const listDisputes = defineUseCase({
  summary: "Get the objections to an evaluation",
  permission: "read",
  input: z.strictObject({ id: z.guid() }),
  output: z.object({ disputes: z.array(noteSchema) }),
  async run(ctx, { id }) {
    await loadEvaluation(ctx, id);
    const rows = await ctx.db.dispute.findMany({ where: { evaluation_id: id }, orderBy: { created_at: "asc" } });
    const disputes = rows.map(({ created_by, created_at, reason }) => ({
      by: signatureSchema.parse(created_by),
      at: created_at.toISOString(),
      reason: reason || null,
    }));
    return { disputes };
  },
});

export const disputeEvaluation = defineUseCase({
  summary: "Object to a judgment, which sends it to its evaluator's review queues. Its scores and alerts stand",
  permission: "labels:write",
  input: z.strictObject({ id: z.guid(), reason: reasonSchema }),
  output: z.object({ queues: z.array(z.string()).describe("The queues in which it now awaits review.") }),
  async run(ctx, { id, reason }) {
    const evaluation = await loadEvaluation(ctx, id);
    const { execution_id, evaluator_id, status, superseded } = evaluation;
    if (status === "queued") throw serviceError("not_judged");
    if (superseded) throw serviceError("superseded");

    return ctx.db.$transaction(async (tx) => {
      await shareGovernance(tx, ctx.orgId);
      const { actor } = ctx;
      const runs = [execution_id, evaluation.baseline_execution_id ?? execution_id];
      const isErased = (await tx.execution.count({ where: { id: { in: runs }, erased_at: { not: null } } })) > 0;
      const person_id = actor.user_id ?? actor.id ?? ctx.orgId;
      const dispute = { evaluation_id: id, person_id, reason: isErased ? "" : reason };
      const { count } = await tx.dispute.createMany({
        data: { ...dispute, created_by: signatureOf(actor), created_at: ctx.now() },
        skipDuplicates: true,
      });
      if (count === 0) throw serviceError("already_disputed");
      await routeToQueues(tx, [evaluation], ctx.now());
      await recordAudit(tx, ctx, {
        action: "evaluation.disputed",
        subject: id,
        after: { reason_digest: digestOfTyped(reason) },
      });
      const queues = await tx.reviewQueue.findMany({
        where: {
          evaluator_id,
          retired_at: null,
          items: { some: { execution_id, status: { in: ["open", "adjudicating"] } } },
        },
        orderBy: { name: "asc" },
      });
      return { queues: queues.map(({ name }) => name) };
    });
  },
});
