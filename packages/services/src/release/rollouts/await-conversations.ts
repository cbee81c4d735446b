// Live traffic always has open conversations, so a rollout's gate waits only for those that were open when its last step cleared.
import { STRETCH_MS } from "@crivo/core/rollouts/conversations";
import { z } from "zod";
import { assembleConversations } from "#pipeline/conversations/assemble-conversations";
import { holdsGate } from "#pipeline/conversations/close-conversations";
import type { Transaction } from "#platform/database/connect";
import { hasRows, queryRow } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import type { StoredRollout } from "#records/releases/stored-rollout";
import { inGateTransaction } from "#release/gate/ask-gate";
import { askFinalGate } from "./ask-final-gate.ts";

/** Notes that the last step has cleared, unless it did so earlier. */
export async function markCleared(db: Transaction, rollout: StoredRollout): Promise<StoredRollout> {
  if (rollout.cleared_at) return rollout;
  const marked = await queryRow(db, z.object({ cleared_at: z.date().nullable() }))`
    WITH marked AS (
      UPDATE rollouts SET cleared_at = clock_timestamp() WHERE id = ${rollout.id}::uuid AND cleared_at IS NULL RETURNING cleared_at
    ) SELECT coalesce((SELECT cleared_at FROM marked), cleared_at) AS cleared_at FROM rollouts WHERE id = ${rollout.id}::uuid`;
  return { ...rollout, ...marked };
}

/** Those that still hold the gate after a stretch are closed as they stand. Any sooner, many would be judged half done. */
export async function closeOverdue(ctx: Context, rollout: StoredRollout): Promise<void> {
  const { cleared_at: cutoff, agent_id: agentId, candidate_version_id: versionId, started_at: since } = rollout;
  if (!cutoff || +ctx.now() < +cutoff + STRETCH_MS) return;
  const gate = { versionId, cutoff };
  const isOpen = await hasRows(ctx.db)`
    SELECT 1 FROM open_conversations c WHERE agent_id = ${agentId}::uuid AND ${holdsGate(gate)} LIMIT 1`;
  if (!isOpen) return;
  const { facts } = await inGateTransaction(ctx, (tx) => askFinalGate(tx, ctx, rollout));
  if (facts.policies.some(({ awaiting_conversations }) => awaiting_conversations))
    await assembleConversations(ctx, { orgId: ctx.orgId, agentId, sweepId: null, gate, since });
}
