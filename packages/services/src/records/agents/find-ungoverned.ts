import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { allOf, isAmong, isoTime, queryRows, sql } from "#platform/database/sql";

export const ungovernedView = z.object({
  agent: z.string(),
  version: z.string(),
  environment: z.string(),
  last_received_at: z.iso.datetime(),
});
export type UngovernedDeployment = z.output<typeof ungovernedView>;

/**
 * Versions that sent executions from an environment that they never reached, the latest first. One stops counting
 * once another version has been moved there since its last execution. `agentIds` undefined means every agent.
 * A rollout's candidate counts only from ten minutes after the rollout's end, by when every agent has heard of it.
 * It costs one index probe for each version and environment, however many executions there are.
 */
export function findUngoverned(
  db: Transaction,
  orgId: string,
  agentIds: string[] | undefined,
): Promise<UngovernedDeployment[]> {
  return queryRows(db, ungovernedView.extend({ last_received_at: isoTime }))`
    WITH gated AS (
      SELECT id, name FROM environments WHERE org_id = ${orgId}::uuid AND retired_at IS NULL ORDER BY position OFFSET 1
    )
    SELECT agent.name AS agent, version.name AS version, gated.name AS environment, latest.at AS last_received_at
    FROM agents agent JOIN agent_versions version ON version.agent_id = agent.id CROSS JOIN gated, LATERAL (
      SELECT received_at AS at FROM ingest_batches WHERE agent_version_id = version.id AND environment = gated.name
      ORDER BY received_at DESC LIMIT 1
    ) latest
    WHERE ${allOf(sql`agent.org_id = ${orgId}::uuid`, isAmong(sql`agent.id`, agentIds))} AND NOT EXISTS (
      SELECT FROM promotions move
      WHERE move.agent_id = agent.id AND move.environment_id = gated.id
        AND (move.agent_version_id = version.id OR move.created_at > latest.at)
    ) AND NOT EXISTS (
      SELECT FROM rollouts
      WHERE agent_id = agent.id AND environment_id = gated.id AND candidate_version_id = version.id
        AND (ended_at IS NULL OR latest.at < ended_at + interval '10 minutes')
    )
    ORDER BY latest.at DESC, version.id DESC, gated.name`;
}
