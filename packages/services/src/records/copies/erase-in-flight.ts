import { erasureCauseSchema } from "@crivo/core/privacy/settings";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { type Sql, sql } from "#platform/database/sql";
import { memoryEpochOf } from "#records/memories/open-index";
import { allowErasing } from "#records/privacy/copy";
import { eraseEvaluations } from "./erase-evaluations.ts";
import { eraseQuoting } from "./erase-memory.ts";
import { findQuoting } from "./find-copies.ts";

export const erasureStateRow = z.object({
  id: z.string(),
  erasure_cause: erasureCauseSchema.nullable(),
  memory_epoch: z.int(),
});
type ErasureState = z.output<typeof erasureStateRow>;

/** Its columns for `evaluations e`, which a commit reads with its locks so that they cost no round trip. */
export function erasureStateIn(orgId: string): Sql {
  return sql`
    coalesce((SELECT erasure_cause FROM evaluation_texts WHERE evaluation_id = e.id),
             (SELECT max(erasure_cause) FROM executions WHERE id IN (e.execution_id, e.baseline_execution_id))) AS erasure_cause,
    ${memoryEpochOf(sql`${orgId}::uuid`)} AS memory_epoch`;
}

/**
 * A judge may have been at work while an erasure committed. Its scores and cost stand, and its words are taken out
 * again in the transaction that stored them.
 */
export async function eraseInFlight(
  tx: Transaction,
  orgId: string,
  states: ErasureState[],
  epochWhenLoaded: number,
  at: Date,
): Promise<void> {
  const isMemoryChanged = states.some(({ memory_epoch }) => memory_epoch > epochWhenLoaded);
  if (!isMemoryChanged && states.every(({ erasure_cause }) => erasure_cause === null)) return;
  await allowErasing(tx);
  const idsOf = (some: ErasureState[]): string[] => some.map(({ id }) => id);
  for (const [cause, some] of Map.groupBy(states, ({ erasure_cause }) => erasure_cause))
    if (cause) await eraseEvaluations(tx, idsOf(some), { at, cause });
  // `request` sorts first, and takes more.
  const where = { org_id: orgId, id: { gt: epochWhenLoaded } };
  for (const erasure of await tx.memoryErasure.findMany({ where, orderBy: { cause: "asc" } }))
    await eraseQuoting(tx, erasure, await findQuoting(tx, orgId, erasure, idsOf(states)), at);
}
