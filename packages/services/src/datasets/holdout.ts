import { type Actor, signatureOf } from "../access/actor.ts";
import type { Context } from "../context.ts";
import type { Transaction } from "../database/connect.ts";
import type { DatasetVersion } from "../generated/client.ts";

export function mayReadHoldout(actor: Actor): boolean {
  return actor.permissions.includes("holdout:read");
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
