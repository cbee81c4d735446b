import { type BulkTransaction, transactInBulk } from "./bulk.ts";
import type { Database } from "./connect.ts";

const REHEARSED = new Error("a dry run is rolled back");

/** Runs `work` in a transaction. A dry run does all the same work and rolls it back, so it can't differ. */
export async function transactOrRehearse<T>(
  db: Database,
  dryRun: boolean,
  work: (tx: BulkTransaction) => Promise<T>,
  timeoutMs?: number,
): Promise<T> {
  let result: T | undefined;
  try {
    await transactInBulk(
      db,
      async (tx) => {
        result = await work(tx);
        if (dryRun) throw REHEARSED;
      },
      timeoutMs ? { timeout: timeoutMs } : undefined,
    );
  } catch (error) {
    if (error !== REHEARSED) throw error;
  }
  return result as T;
}
