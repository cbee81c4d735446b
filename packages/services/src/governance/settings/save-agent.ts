import type { AgentEntry } from "@crivo/core/governance/governance-file";
import { describeSave, type Edit } from "#governance/changes/edit-governance";

/** An agent needs no entry; one gives it an owner and a risk level, before or after its first execution. */
export async function saveAgent(edit: Edit, { name, owner, risk }: AgentEntry): Promise<void> {
  const key = { org_id: edit.ctx.orgId, name };
  const before =
    (await edit.tx.agent.findUnique({ where: { org_id_name: key }, select: { owner: true, risk: true } })) ?? undefined;
  const after = { owner: owner ?? null, risk: risk ?? null };
  const change = describeSave("agent", name, before, after);
  if (!change) return;
  await edit.tx.agent.upsert({ where: { org_id_name: key }, create: { ...key, ...after }, update: after });
  await edit.record(change, { before, after });
}
