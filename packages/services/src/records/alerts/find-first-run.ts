import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryColumn } from "#platform/database/sql";

/** The id of the execution that set an alert off. Null if no single one did, as when a rollout's interval shows harm. */
export async function findFirstRun(db: Transaction, alertId: string): Promise<string | null> {
  const [id] = await queryColumn(db, z.string().nullable())`
    SELECT coalesce(alert.execution_id, (
      SELECT x.external_id FROM breaches breach JOIN evaluations e ON e.id = breach.evaluation_id
      JOIN executions x ON x.id = e.execution_id WHERE breach.alert_id = alert.id ORDER BY x.id LIMIT 1
    )) AS execution_id
    FROM alerts alert WHERE alert.id = ${alertId}::uuid`;
  return id ?? null;
}
