import type { RolloutFacts } from "@crivo/core/gate/rollout";
import { rolloutSummarySchema } from "@crivo/core/rollouts/rollout";
import type { AgentVersion } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { findHolder } from "#records/agents/find-agents";
import type { Environment } from "#records/environments/read-environments";

export async function readRolloutFacts(
  tx: Transaction,
  { id, agent_id }: AgentVersion,
  environment: Environment,
): Promise<RolloutFacts> {
  const holder = await findHolder(tx, agent_id, environment.name);
  if (!holder) return { state: "no_stable", id: null };
  if (holder.agent_version_id === id) return { state: "deployed", id: null };

  const latest = await tx.rollout.findFirst({
    where: { agent_id, environment_id: environment.id, candidate_version_id: id },
    orderBy: { id: "desc" },
  });
  // A completed rollout is ignored: it has already been used for its promotion.
  if (!latest || latest.status === "completed") return { state: "missing", id: null };
  const stop = rolloutSummarySchema.shape.stop.parse(latest.stop);
  return { state: stop ? (stop.alert_id ? "harmful" : "stopped") : "running", id: latest.id };
}
