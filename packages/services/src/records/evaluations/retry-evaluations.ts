import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { execute, queryRows, type Sql, sql } from "#platform/database/sql";
import { IS_BY_REPLACED_VERSION } from "#records/evaluators/approved-versions";
import { requeueEvaluations } from "./queue-evaluations.ts";
import { PICKED_COLUMNS, type PickedExecution, pickedRow, queuePicked } from "./queue-picked.ts";
import { IS_CHOSEN } from "./traffic.ts";

/** A condition on `evaluations e`. The fix for an error is often a new version, so the old one would only fail again. */
export const GOES_TO_CURRENT_VERSION = sql`(${IS_CHOSEN} AND ${IS_BY_REPLACED_VERSION})`;

/**
 * Has the current version judge the runs of those evaluations that meet `where` (on `evaluations e`), unless it has
 * taken them already. Gives how many it queued. The caller holds `lockSweeps` and `shareGovernance`.
 */
export async function passToCurrentVersion(tx: Transaction, where: Sql, now: Date): Promise<number> {
  const runs = await queryRows(tx, pickedRow.extend({ evaluator_id: z.string() }))`
    SELECT ${PICKED_COLUMNS}, owed.evaluator_id
    FROM (SELECT DISTINCT e.execution_id, e.evaluator_id FROM evaluations e WHERE ${where} AND ${GOES_TO_CURRENT_VERSION}) owed
    JOIN executions x ON x.id = owed.execution_id ORDER BY x.id`;
  if (runs.length === 0) return 0;
  await execute(tx)`
    UPDATE evaluations e SET retried_by_sweeps = false WHERE e.retried_by_sweeps AND ${where} AND ${GOES_TO_CURRENT_VERSION}`;
  return queueRetries(tx, runs, now);
}

/** Queues runs for the current versions of their evaluators. Gives how many were new to those. */
export async function queueRetries(
  tx: Transaction,
  runs: (PickedExecution & { evaluator_id: string })[],
  now: Date,
): Promise<number> {
  let queued = 0;
  for (const [id, own] of Map.groupBy(runs, ({ evaluator_id }) => evaluator_id)) {
    const { current_version: version, ...evaluator } = await tx.evaluator.findUniqueOrThrow({
      where: { id },
      include: { current_version: true },
    });
    const retries = own.map((run) => ({ ...run, entry_path: "retry" as const }));
    if (version) queued += await queuePicked(tx, { evaluator, version }, retries, now);
  }
  return queued;
}

/** Judges again, at someone's request, what meets `where` and lacks a score. Gives how many it queued. */
export async function retryWhere(tx: Transaction, where: Sql, now: Date): Promise<number> {
  const failed = sql`e.has_unknowns AND ${where}`;
  const successors = sql`
    SELECT successor.id FROM (SELECT * FROM evaluations e WHERE ${failed} AND ${GOES_TO_CURRENT_VERSION}) replaced
    JOIN evaluators evaluator ON evaluator.id = replaced.evaluator_id
    JOIN evaluations successor ON successor.execution_id = replaced.execution_id AND successor.evaluator_version_id = evaluator.current_version_id`;
  const requeued = await requeueEvaluations(
    tx,
    sql`e.id IN (SELECT id FROM evaluations e WHERE ${failed} AND NOT ${GOES_TO_CURRENT_VERSION} UNION ${successors})`,
  );
  return requeued + (await passToCurrentVersion(tx, failed, now));
}
