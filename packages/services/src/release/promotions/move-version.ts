import type { BlockingAlert } from "@crivo/core/gate/facts";
import type { RiskReport } from "@crivo/core/gate/risk";
import { z } from "zod";
import type { AgentVersion } from "#generated/client";
import { closeStaleRequests } from "#governance/changes/close-stale-requests";
import { recordAudit } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { signatureOf, signatureSchema } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { publishEvent } from "#platform/webhooks/publish-event";
import { findHolder } from "#records/agents/find-agents";
import type { Environment } from "#records/environments/read-environments";
import { supersedeRollout } from "./end-rollout.ts";

/** An `undo` takes back a rollback. */
export const promotionKindSchema = z.enum(["promotion", "rollback", "undo", "override"]);

export const overrideSchema = z.object({
  reason: z.string(),
  approved_by: signatureSchema,
  self_approved: z.boolean(),
});

export type Move = {
  kind: z.output<typeof promotionKindSchema>;
  agent: string;
  version: AgentVersion;
  environment: Environment;
  decisionId: string | null;
  /** A promotion has neither a reason nor open blocks. */
  reason?: string | null;
  openBlocks?: BlockingAlert[];
  /** Of the pass behind a promotion. */
  risks?: RiskReport[];
};

const AUDIT_ACTIONS = {
  promotion: "agent.promoted",
  rollback: "agent.rolled_back",
  undo: "agent.rolled_back",
  override: "agent.overridden",
} as const;

/** Call it with the agent locked. False if the version already holds the environment. */
export async function moveVersion(tx: Transaction, ctx: Context, move: Move): Promise<boolean> {
  const { kind, version, environment, reason = null, openBlocks = [] } = move;
  const holder = await findHolder(tx, version.agent_id, environment.name);
  if (holder?.agent_version_id === version.id) return false;

  const record = { decision_id: move.decisionId, reason, open_blocks: openBlocks };
  await tx.promotion.create({
    data: {
      ...record,
      kind,
      agent_id: version.agent_id,
      agent_version_id: version.id,
      environment_id: environment.id,
      moved_by: signatureOf(ctx.actor),
      created_at: ctx.now(),
    },
  });
  await recordAudit(tx, ctx, {
    action: AUDIT_ACTIONS[kind],
    subject: move.agent,
    before: { environment: environment.name, version: holder?.version ?? null },
    after: { environment: environment.name, version: version.name, kind, ...record },
  });
  await supersedeRollout(tx, ctx, version, environment);
  await closeStaleRequests(tx, ctx, { kind: "override", name: move.agent });
  await publishEvent(tx, ctx.orgId, {
    type: AUDIT_ACTIONS[kind],
    data: {
      agent: move.agent,
      version: version.name,
      to: environment.name,
      previous_version: holder?.version ?? null,
      decision_id: move.decisionId,
      reason,
      risks: move.risks,
      moved_by: signatureOf(ctx.actor),
    },
  });
  return true;
}
