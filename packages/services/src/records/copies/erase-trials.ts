import { execute, sql } from "#platform/database/sql";
import type { Copy, Erasing } from "#records/privacy/copy";
import { findRemembered, revisionsOf } from "./find-copies.ts";

export const TRIALS: Copy = {
  columns: { trials: ["rationale", "replies", "error_message"] },
  erase: eraseTrials,
};

/** A variant with a memory may repeat a case that it was shown, so a request to erase one also takes what such variants wrote. */
async function eraseTrials({ tx, orgId, executionIds, mark }: Erasing): Promise<void> {
  const isRemembered =
    mark.cause === "request" && (await findRemembered(tx, orgId, executionIds, mark.cause)).label_ids.length > 0;
  const mayQuote = sql`variant_id IN (
    SELECT variant.id FROM variants variant JOIN evaluators evaluator ON evaluator.id = variant.evaluator_id
    WHERE evaluator.org_id = ${orgId}::uuid AND variant.definition ? 'memory'
  )`;
  await execute(tx)`
    UPDATE trials SET rationale = NULL, replies = '{}', error_message = NULL
    WHERE pinned_run_id IN (SELECT id FROM pinned_runs WHERE execution_id = ANY(${revisionsOf(orgId, executionIds)}))
      OR ${isRemembered ? mayQuote : sql`false`}`;
}
