import { type BlockingAlert, blockingAlertSchema } from "@crivo/core/gate/facts";
import type { AgentVersion } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { queryRows, type Sql, sql } from "#platform/database/sql";
import { bindsVersion } from "#records/subjects/population";

/** A query for the block alerts that bind a version, open or resolved. One without a version binds them all. */
export function blockAlertsOf(version: AgentVersion): Sql {
  return sql`
    SELECT alert.id, evaluator.name AS evaluator, alert.measure, alert.breaches, alert.resolution, alert.resolved_at,
           CASE WHEN alert.kind = 'rollout' THEN alert.message END AS message,
           CASE WHEN alert.kind = 'rollout' THEN alert.wording ELSE '{}' END AS wording,
           CASE WHEN alert.agent_version_id IS NOT NULL OR alert.crossed_version_ids <> '{}' THEN ${version.name}::text END AS version
    FROM alerts alert LEFT JOIN evaluators evaluator ON evaluator.id = alert.evaluator_id
    WHERE alert.agent_id = ${version.agent_id}::uuid AND alert.action = 'block'
      AND ${bindsVersion(version.id)}`;
}

export function readBlockingAlerts(tx: Transaction, version: AgentVersion): Promise<BlockingAlert[]> {
  return queryRows(tx, blockingAlertSchema)`
    SELECT * FROM (${blockAlertsOf(version)}) alert WHERE resolved_at IS NULL ORDER BY id`;
}
