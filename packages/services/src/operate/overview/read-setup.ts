import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRow, type Sql, sql } from "#platform/database/sql";
import { EVALUATOR_IS_ACTIVE } from "#records/evaluators/stored-evaluator";

export const setupView = z.object({
  has_provider: z.boolean(),
  has_executions: z.boolean(),
  has_active_evaluator: z.boolean(),
  idle_evaluator: z.string().nullable().describe("The newest one that is unapproved, paused or without sampling."),
  has_score: z.boolean(),
  has_block_policy: z.boolean(),
});

/** The steps from an empty organization to a governed agent. `scope` is a condition on `org_id` and `agent_id`. */
export function readSetup(db: Transaction, orgId: string, scope: Sql): Promise<z.output<typeof setupView>> {
  const live = sql`org_id = ${orgId}::uuid AND retired_at IS NULL`;
  return queryRow(db, setupView)`
    SELECT EXISTS (SELECT FROM providers WHERE ${live}) AS has_provider,
      EXISTS (SELECT FROM executions WHERE ${scope}) AS has_executions,
      EXISTS (SELECT FROM evaluators evaluator WHERE ${live} AND ${EVALUATOR_IS_ACTIVE}) AS has_active_evaluator,
      (SELECT name FROM evaluators evaluator WHERE ${live} AND NOT (${EVALUATOR_IS_ACTIVE}) ORDER BY id DESC LIMIT 1) AS idle_evaluator,
      EXISTS (SELECT FROM evaluations WHERE ${scope} AND status = 'scored') AS has_score,
      EXISTS (SELECT FROM policies WHERE ${live} AND rule ->> 'action' = 'block') AS has_block_policy`;
}
