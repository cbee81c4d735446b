import { z } from "zod";
import type { DatasetVersion } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { queryColumn, type Sql, sql } from "#platform/database/sql";
import { type Actor, signatureOf } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";

export function mayReadHoldout(actor: Actor): boolean {
  return actor.permissions.includes("holdout:read");
}

const isInHoldout = (datasetId: Sql, caseId: Sql): Sql => sql`(
  SELECT later.split FROM dataset_cases later WHERE later.dataset_id = ${datasetId} AND later.case_id = ${caseId}
  ORDER BY later.since_version DESC LIMIT 1) = 'holdout'`;

/**
 * A condition on `dataset_cases c`: the case, or one that it is a copy of, went to the holdout after this revision and
 * is still there. Deleting it from the holdout does not make it readable.
 */
export const MOVED_TO_HOLDOUT = sql`(c.split <> 'holdout' AND (
  c.until_version IS NOT NULL AND ${isInHoldout(sql`c.dataset_id`, sql`c.case_id`)} OR EXISTS (
    SELECT FROM holdout_copies link
    WHERE (link.dataset_id, link.case_id, link.case_digest) = (c.dataset_id, c.case_id, c.case_digest)
      AND ${isInHoldout(sql`link.held_dataset_id`, sql`link.held_case_id`)})))`;

/** The ids of a version's cases that have gone to the holdout since. */
export async function findMovedCases(
  db: Transaction,
  { dataset_id, number }: Pick<DatasetVersion, "dataset_id" | "number">,
): Promise<Set<string>> {
  const ids = await queryColumn(db, z.string())`
    SELECT case_id FROM dataset_cases c
    WHERE dataset_id = ${dataset_id}::uuid AND int4range(since_version, until_version) @> ${number}::int AND ${MOVED_TO_HOLDOUT}`;
  return new Set(ids);
}

/** An experiment counts once, however often this is called for it. */
export async function recordHoldoutUse(
  tx: Transaction,
  ctx: Pick<Context, "actor" | "now">,
  { dataset_id, number }: Pick<DatasetVersion, "dataset_id" | "number">,
  experimentId: string,
): Promise<void> {
  const use = { experiment_id: experimentId, dataset_id, version: number };
  await tx.holdoutUse.createMany({
    data: { ...use, created_by: signatureOf(ctx.actor), created_at: ctx.now() },
    skipDuplicates: true,
  });
}

/** Over all versions, since an edit does not make the cases unseen. */
export function countHoldoutUses(db: Transaction, datasetId: string): Promise<number> {
  return db.holdoutUse.count({ where: { dataset_id: datasetId } });
}

/** With a number, it stands for a holdout case's id where results are shown without the permission. */
export const UNNAMED = "holdout case ";

export function isUnnamed({ case_id }: { case_id: string }): boolean {
  return case_id.startsWith(UNNAMED);
}
