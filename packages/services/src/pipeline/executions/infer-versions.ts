import type { Execution } from "@crivo/core/executions/execution";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows } from "#platform/database/sql";
import { selectHolders } from "#records/agents/find-agents";

/** Agents hear of a rollout's end late, and the SDKs try for 10 minutes to deliver a run. */
const LATE_MINUTES = 15;

const heldRow = z.object({
  agent_id: z.string(),
  environment: z.string(),
  agent_version_id: z.string(),
  rollouts: z.array(z.object({ stage: z.string().nullable(), eligible_slices: z.array(z.string()) })).nullable(),
});

export type InferVersion = (agentId: string, execution: Execution) => string | undefined;

/**
 * For executions that name no version: the one that holds their environment, unless a rollout has two versions at work
 * there and either may have made the run. A run without a version counts against both, so neither escapes its failures.
 */
export async function loadVersionInference(tx: Transaction, agentIds: string[]): Promise<InferVersion> {
  const holders = await queryRows(tx, heldRow)`
    SELECT agent_id, environment, agent_version_id, (
      SELECT json_agg(json_build_object('stage', plan -> 'steps' -> (step - 1) -> 'stage', 'eligible_slices', plan -> 'eligible_slices'))
      FROM rollouts rollout JOIN environments place ON place.id = rollout.environment_id
      WHERE rollout.agent_id = holder.agent_id AND place.name = holder.environment
        AND (ended_at IS NULL OR ended_at > statement_timestamp() - make_interval(mins => ${LATE_MINUTES}))
    ) AS rollouts
    FROM (${selectHolders(agentIds)}) holder`;

  return (agentId, { environment, shadow_of, slices = [] }) => {
    const holder = holders.find((held) => held.agent_id === agentId && held.environment === environment);
    // A sender that leaves out the version may leave out the slices too.
    const mayBeEligible = (eligible: string[]): boolean =>
      eligible.length === 0 || slices.length === 0 || slices.some((slice) => eligible.includes(slice));
    const isInDoubt = holder?.rollouts?.some(
      ({ stage, eligible_slices }) => shadow_of !== undefined || (stage === "canary" && mayBeEligible(eligible_slices)),
    );
    return isInDoubt ? undefined : holder?.agent_version_id;
  };
}
