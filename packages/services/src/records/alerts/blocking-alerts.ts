import type { BlockingAlert } from "@crivo/core/gate/facts";
import type { AgentVersion } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { uncheckedRows } from "#platform/database/sql";

export function readBlockingAlerts(tx: Transaction, version: AgentVersion): Promise<BlockingAlert[]> {
  return uncheckedRows<BlockingAlert[]>(tx)`
    SELECT alert.id, evaluator.name AS evaluator, alert.measure, alert.breaches, alert.message,
           CASE WHEN alert.agent_version_id IS NOT NULL THEN ${version.name}::text END AS version
    FROM alerts alert LEFT JOIN evaluators evaluator ON evaluator.id = alert.evaluator_id
    WHERE alert.agent_id = ${version.agent_id}::uuid AND alert.resolved_at IS NULL AND alert.action = 'block'
      AND (alert.agent_version_id = ${version.id}::uuid OR alert.agent_version_id IS NULL)
    ORDER BY alert.id`;
}
