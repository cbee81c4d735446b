import { HOUR_MS } from "@crivo/core/time/durations";
import type { Database, Transaction } from "#platform/database/connect";
import { execute } from "#platform/database/sql";
import { serviceError } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";

/** Each holds one of the pool's connections for as long as its download lasts, and the gate needs the others. */
const MAX_OPEN = 4;
const MAX_DURATION_MS = HOUR_MS;

const openCounts = new WeakMap<Database, number>();

export type Snapshot = { ctx: Context; close(): Promise<void> };

/** A context in which the database and the clock stand still, so that reading page by page neither repeats nor loses a row. */
export async function openSnapshot(ctx: Context): Promise<Snapshot> {
  const count = (change: number): void => void openCounts.set(ctx.db, (openCounts.get(ctx.db) ?? 0) + change);
  if ((openCounts.get(ctx.db) ?? 0) >= MAX_OPEN) throw serviceError("too_many_exports", { most: MAX_OPEN });
  count(1);

  const opened = Promise.withResolvers<Transaction>();
  const closing = Promise.withResolvers<void>();
  const ended = ctx.db
    .$transaction(
      async (tx) => {
        await execute(tx)`SET TRANSACTION READ ONLY`;
        // The transaction stays idle while its reader is slow.
        await execute(tx)`SELECT set_config('idle_in_transaction_session_timeout', ${String(MAX_DURATION_MS)}, true)`;
        opened.resolve(tx);
        await closing.promise;
      },
      { isolationLevel: "RepeatableRead", timeout: MAX_DURATION_MS },
    )
    // A later failure shows in the query that meets it.
    .catch(opened.reject)
    .finally(() => count(-1));

  const now = ctx.now();
  return {
    ctx: { ...ctx, db: asDatabase(await opened.promise), now: () => now },
    close() {
      closing.resolve();
      return ended;
    },
  };
}

/** A list that opens a transaction of its own gets this one. */
function asDatabase(tx: Transaction): Database {
  const join = (work: ((tx: Transaction) => unknown) | unknown[]): unknown =>
    Array.isArray(work) ? Promise.all(work) : work(tx);
  return new Proxy(tx, { get: (_, name) => (name === "$transaction" ? join : Reflect.get(tx, name)) }) as Database;
}
