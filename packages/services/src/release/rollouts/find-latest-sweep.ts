import type { Sweep } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import type { StoredRollout } from "#records/releases/stored-rollout";

/** All of the agent's runs that came before its start have been sampled. */
export function findLatestSweep(db: Transaction, { org_id, agent_id }: StoredRollout): Promise<Sweep | null> {
  return db.sweep.findFirst({
    where: { org_id, sampled_at: { not: null }, OR: [{ agent_id: null }, { agent_id }] },
    orderBy: { id: "desc" },
  });
}
