import type { ErasureCause } from "@crivo/core/privacy/settings";
import type { Transaction } from "#platform/database/connect";
import { execute } from "#platform/database/sql";

export type Mark = { at: Date; cause: ErasureCause };

/** One batch of an erasure, in its transaction. */
export type Erasing = {
  tx: Transaction;
  orgId: string;
  mark: Mark;
  /** Those that were erased before too: retention leaves some copies, and a reason may have been typed since. */
  executionIds: string[];
  /** Their evaluations, and the pairs that they are part of. */
  evaluationIds: string[];
};

/** Columns to which an execution's content, or what was made of it, is copied, and how it is taken out of them. */
export type Copy = {
  /** By table. */
  columns: Record<string, string[]>;
  erase(erasing: Erasing): Promise<unknown>;
};

/** Until the transaction ends, the database lets content be removed from evidence. */
export async function allowErasing(tx: Transaction): Promise<void> {
  await execute(tx)`SELECT set_config('crivo.erasing', 'on', true)`;
}
