import type { Transaction } from "#platform/database/connect";
import { sql } from "#platform/database/sql";
import { ALL_VERSIONS, loadDecisions } from "./decisions.ts";
import { recordTraffic } from "./record-traffic.ts";

/** Takes executions back out of the traffic that sweeps and backfills have counted. */
export async function withdrawTraffic(tx: Transaction, executionIds: bigint[]): Promise<void> {
  const batches = sql`ARRAY(SELECT ingest_batch_id FROM executions WHERE id = ANY(${executionIds}::bigint[]))`;
  for (const { agentId, versionId, batchIds, samplings } of await loadDecisions(tx, batches, ALL_VERSIONS)) {
    const agent = await tx.agent.findUniqueOrThrow({ where: { id: agentId } });
    const version = await tx.evaluatorVersion.findUniqueOrThrow({ where: { id: versionId } });
    const counted = { agent, version, batchIds: sql`${batchIds}::bigint[]`, executionIds };
    await recordTraffic(tx, counted, { before: samplings, after: [] });
  }
}
