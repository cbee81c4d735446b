import { reasonSchema } from "@crivo/core/values/text";
import { phrase } from "@crivo/core/wording/phrase";
import { z } from "zod";
import { type Edit, editGovernance } from "#governance/changes/edit-governance";
import { reviewProposal } from "#governance/changes/review-proposal";
import { recordAudit } from "#platform/audit/record-audit";
import { serviceError } from "#platform/errors";
import { noteBy, type Signature, signatureOf } from "#platform/use-cases/actor";
import { defineUseCase } from "#platform/use-cases/use-case";
import { harmView, loadHarm } from "./read-harms.ts";

/** It names one harm and not a version, so that a repeat can't clear a later one that nobody has seen. */
const input = z.strictObject({ id: z.guid(), reason: reasonSchema });

export async function makeClearance(
  edit: Edit,
  { id, reason }: z.output<typeof input>,
  approved_by: Signature,
): Promise<void> {
  const { ctx, tx } = edit;
  const { agent, version, environment, cause, summary, clearance } = await loadHarm(tx, ctx, id);
  if (clearance) throw serviceError("already_cleared", { name: clearance.by.name });
  const review = await reviewProposal(edit, {
    kind: "clearance",
    name: agent,
    change: "created",
    summary: phrase("change.clear_harm", { version, agent, environment }),
    before: { harm: summary },
    after: { id, version, reason },
    identity: id,
  });
  if (review === "waits") return;

  await tx.harm.update({ where: { id }, data: { clearance: noteBy(ctx, reason) } });
  await recordAudit(tx, ctx, {
    action: "agent.harm_cleared",
    subject: agent,
    before: { harm_id: id, version, environment, cause, summary },
    after: { reason, approved_by, self_approved: review === "self_approved" },
  });
}

export const clearHarm = defineUseCase({
  summary: "Stop a rollback or a rollout's stop from standing against its version, with a reason; nothing else does",
  permission: "alerts:resolve",
  input,
  output: harmView.extend({
    request_id: z.string().nullable().describe("Set when it waits for a second person. The harm still stands."),
  }),
  async run(ctx, request) {
    const { pending } = await editGovernance(ctx, (edit) => makeClearance(edit, request, signatureOf(ctx.actor)));
    return { ...(await loadHarm(ctx.db, ctx, request.id)), request_id: pending[0]?.request_id ?? null };
  },
});
