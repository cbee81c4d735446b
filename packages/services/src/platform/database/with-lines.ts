import { randomUUID } from "node:crypto";
import pg from "pg";
import { type Sql, sql } from "./sql.ts";

const LINE_BREAK = 10;

// Next.js loads this module once for each of its bundles, and they all use one pool.
const shared = globalThis as { crivoLines?: Map<unknown, Buffer> };
shared.crivoLines ??= new Map();
const bytesByTicket = shared.crivoLines;

/**
 * Gives `run` a table of these texts, as `(content, line)` from line 1. They must hold no line break, as JSON doesn't.
 * Prisma would encode and parse them as JSON again, and collecting those copies cost more than the rest of ingest. So
 * it gets a ticket, which `LinesClient` exchanges for the bytes.
 */
export async function withLines<Result>(texts: string[], run: (table: Sql) => Promise<Result>): Promise<Result> {
  const size = texts.reduce((sum, text) => sum + Buffer.byteLength(text) + 1, 0);
  const bytes = Buffer.allocUnsafe(size);
  let end = 0;
  for (const text of texts) end = bytes.writeUInt8(LINE_BREAK, end + bytes.write(text, end));

  const ticket = randomUUID();
  bytesByTicket.set(ticket, bytes.subarray(0, -1));
  try {
    return await run(sql`string_to_table(${ticket}::text, chr(10)) WITH ORDINALITY AS lines(content, line)`);
  } finally {
    bytesByTicket.delete(ticket);
  }
}

export class LinesClient extends pg.Client {
  // biome-ignore lint/suspicious/noExplicitAny: it passes on any of pg's overloads
  override query(config: any, ...rest: [any?, any?]): any {
    const values = config.values?.map((value: unknown) => bytesByTicket.get(value) ?? value);
    return super.query(values ? { ...config, values } : config, ...rest);
  }
}
