import type { Transaction } from "#platform/database/connect";
import { execute, type Sql, sql } from "#platform/database/sql";
import type { Copy } from "#records/privacy/copy";

/** Feedback goes with the run that it names or is attached to, and with any turn of the conversation that it names. */
export const FEEDBACK: Copy = {
  columns: { feedback: ["conversation_id", "rationale"] },
  erase({ tx, orgId, executionIds, mark }) {
    const runs = sql`FROM executions WHERE org_id = ${orgId}::uuid AND external_id = ANY(${executionIds}::text[])`;
    const isAbout = sql`(f.execution_id = ANY(${executionIds}::text[])
      OR f.conversation_key = ANY(ARRAY(SELECT conversation_key ${runs}))
      OR f.id = ANY(ARRAY(SELECT feedback_id FROM feedback_links WHERE execution_id = ANY(ARRAY(SELECT id ${runs})))))`;
    return eraseFeedback(tx, orgId, isAbout, mark.at);
  },
};

/** Takes the words out of what meets `where` (on `feedback f`), and gives how many had any. The caller has `allowErasing`. */
export function eraseFeedback(tx: Transaction, orgId: string, where: Sql, at: Date): Promise<number> {
  return execute(tx)`
    UPDATE feedback f SET rationale = NULL, conversation_id = conversation_key, erased_at = ${at}::timestamptz
    WHERE f.org_id = ${orgId}::uuid AND f.erased_at IS NULL AND ${where}`;
}
