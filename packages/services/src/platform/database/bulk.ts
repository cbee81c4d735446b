// Payloads go to `pg` directly. Prisma would encode and parse them as JSON again, which costs more than the rest of
// ingest, and it keeps the parameters of its last 100 statements for debugging, with debugging off too.
import { AsyncLocalStorage } from "node:async_hooks";
import type pg from "pg";
import { z } from "zod";
import type { Database, Transaction } from "./connect.ts";
import { kysely } from "./kysely.ts";
import { type Sql, type Statement, sql } from "./sql.ts";

const LINE_BREAK = 10;

declare const takesBulk: unique symbol;
/** Only `transactInBulk` makes one. */
export type BulkTransaction = Transaction & { [takesBulk]: true };

/** It has no client once its transaction has begun to end. */
type Offer = { client?: pg.ClientBase };

// On the global object for the same reason as the organization in `share-connections.ts`.
const shared = globalThis as { crivoBulk?: AsyncLocalStorage<{ offer?: Offer }> };
shared.crivoBulk ??= new AsyncLocalStorage();
const asking = shared.crivoBulk;
const offers = new WeakMap<Transaction, Offer | undefined>();

/** For the pool, as a transaction begins. Gives the function to call before it ends. */
export function offerConnection(client: pg.ClientBase | undefined): () => void {
  const offer: Offer = { client };
  Object.assign(asking.getStore() ?? {}, { offer });
  return () => delete offer.client;
}

/** As `db.$transaction`, for work that writes payloads. */
export function transactInBulk<Result>(
  db: Database,
  work: (tx: BulkTransaction) => Promise<Result>,
  options?: { timeout: number },
): Promise<Result> {
  // A `db` that joins the transaction round it begins none, and keeps that one's connection.
  const asked = { ...asking.getStore() };
  function run(tx: Transaction): Promise<Result> {
    offers.set(tx, asked.offer);
    return work(tx as BulkTransaction);
  }
  return asking.run(asked, () => db.$transaction(run, options));
}

/** As `queryRows`, with values as `pg` gives them: a `bigint` is a string. */
export function queryInBulk<Row>(tx: BulkTransaction, row: z.ZodType<Row>): Statement<Promise<Row[]>> {
  return async (text, ...values) => {
    const compiled = sql(text, ...values).compile(kysely(tx));
    const client = offers.get(tx)?.client;
    if (!client) throw new Error("a bulk statement came after its transaction had ended");
    const { rows } = await client.query({ text: compiled.sql, values: [...compiled.parameters] });
    return rows.map((one) => row.parse(one));
  };
}

export const executeInBulk = (tx: BulkTransaction): Statement<Promise<unknown>> => queryInBulk(tx, z.never());

/** For a bulk statement: these texts as a table `(content, line)`, from line 1. They must hold no line break, as JSON doesn't. */
export function linesOf(texts: string[]): Sql {
  // Bytes, because a joined string would be one more copy for the garbage collector.
  const bytes = Buffer.allocUnsafe(texts.reduce((sum, text) => sum + Buffer.byteLength(text) + 1, 0));
  let end = 0;
  for (const text of texts) end = bytes.writeUInt8(LINE_BREAK, end + bytes.write(text, end));
  return sql`string_to_table(${bytes.subarray(0, -1)}::text, chr(10)) WITH ORDINALITY AS lines(content, line)`;
}
