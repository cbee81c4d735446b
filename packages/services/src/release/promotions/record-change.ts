import type { MetricEvidence } from "@crivo/core/rollouts/rollout";
import { recordAudit } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { signatureOf } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { publishEvent } from "#platform/webhooks/publish-event";
import { loadRollout, planOf, type StoredRollout, toSummary } from "#records/releases/stored-rollout";

type Change = "started" | "advanced" | "completed" | "stopped";

/** The audit entry and the webhook of a change that this transaction has made. `evidence` ended the step. */
export async function recordChange(
  tx: Transaction,
  ctx: Context,
  change: Change,
  id: string,
  evidence: MetricEvidence[] = [],
): Promise<void> {
  const rollout = await loadRollout(tx, ctx, id);
  const data = toSummary(rollout);
  // Labels can be corrected later, so the counts that a margin rested on go into the chain.
  const on_truth = evidence.filter(({ allowance }) => allowance).map(({ history: _, ...metric }) => metric);
  const after = { ...data, ...(change === "started" && planOf(rollout)), ...(on_truth.length > 0 && { on_truth }) };
  await recordAudit(tx, ctx, { action: `rollout.${change}`, subject: id, after });
  await publishEvent(tx, ctx.orgId, { type: `rollout.${change}`, data });
}

export async function closeStep(
  tx: Transaction,
  ctx: Context,
  { id, step }: StoredRollout,
  evidence: MetricEvidence[],
): Promise<void> {
  await tx.rolloutStep.update({
    where: { rollout_id_number: { rollout_id: id, number: step } },
    data: { ended_at: ctx.now(), ended_by: signatureOf(ctx.actor), evidence },
  });
}
