import { Prisma } from "#generated/client";
import type { Transaction } from "./connect.ts";

export type Sql = Prisma.Sql;
export const sql = Prisma.sql;

/** Joins the conditions that are given with AND. */
export function allOf(...conditions: (Sql | false | null | undefined | "")[]): Sql {
  return Prisma.join([sql`true`, ...conditions.filter((condition): condition is Sql => Boolean(condition))], " AND ");
}

/** Many rows as one parameter. `columns` is the SQL that types them, such as `id uuid, name text`. */
export function rowsOf(rows: readonly object[], alias: Sql, columns: Sql): Sql {
  return sql`json_to_recordset(${JSON.stringify(rows)}::json) AS ${alias}(${columns})`;
}

/** For a query that always gives one row, such as an aggregate. */
export async function queryOne<Row>(db: Transaction, query: Sql): Promise<Row> {
  const [row] = await db.$queryRaw<Row[]>(query);
  if (!row) throw new Error("a query that always has a row gave none");
  return row;
}

/** A LIKE pattern that finds the text anywhere, with `%` and `_` as plain characters. */
export function containing(text: string): string {
  return `%${text.replace(/[\\%_]/g, "\\$&")}%`;
}

/** With one id, `=` lets the index give rows in order, which `ANY` does not. */
export function isAmong(column: Sql, ids: string[] | undefined): Sql | undefined {
  if (!ids) return undefined;
  return ids.length === 1 ? sql`${column} = ${ids[0]}::uuid` : sql`${column} = ANY(${ids}::uuid[])`;
}
