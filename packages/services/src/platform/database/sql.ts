import { type Expression, type RawBuilder, type SqlBool, sql } from "kysely";
import { z } from "zod";
import type { Prisma } from "#generated/client";
import type { Transaction } from "./connect.ts";
import { kysely } from "./kysely.ts";

export { sql };

/** A piece of SQL. It may hold the builder's queries, and they may hold it. */
export type Sql<Value = unknown> = RawBuilder<Value>;
export type Condition = Sql<SqlBool>;

/** A tag for a statement's template. */
export type Statement<Result> = (text: TemplateStringsArray, ...values: unknown[]) => Result;

/** For a statement that the builder can't say plainly. Its rows are parsed, so a wrong column fails here. */
export function queryRows<Row>(db: Transaction, row: z.ZodType<Row>): Statement<Promise<Row[]>> {
  return async (text, ...values) => (await sql(text, ...values).execute(kysely(db))).rows.map((one) => row.parse(one));
}

/** For a statement that always gives one row, such as an aggregate. */
export function queryRow<Row>(db: Transaction, row: z.ZodType<Row>): Statement<Promise<Row>> {
  return async (text, ...values) => row.parse((await sql(text, ...values).execute(kysely(db))).rows[0]);
}

const onlyColumn = z.looseObject({}).transform((columns) => Object.values(columns)[0]);

/** For a statement of one column: its values. */
export function queryColumn<Value>(db: Transaction, value: z.ZodType<Value>): Statement<Promise<Value[]>> {
  return queryRows(db, onlyColumn.pipe(value));
}

/** Whether the statement gives any row. It must select a column. */
export function hasRows(db: Transaction): Statement<Promise<boolean>> {
  return async (text, ...values) => (await sql(text, ...values).execute(kysely(db))).rows.length > 0;
}

/** `from` is what follows FROM, with its conditions. For a query of the builder's, use `countOf`. */
export async function countRows(db: Transaction, from: Sql): Promise<number> {
  return (await queryRow(db, z.object({ count: z.int() }))`SELECT count(*)::int FROM ${from}`).count;
}

/** A time column, as the API gives it. */
export const isoTime = z.date().transform((time) => time.toISOString());

/** A text column that holds JSON. */
export function jsonText<Value>(value: z.ZodType<Value>): z.ZodType<Value> {
  return z.string().transform((text) => value.parse(JSON.parse(text)));
}

/** Gives the number of rows that the statement changed. */
export function execute(db: Transaction): Statement<Prisma.PrismaPromise<number>> {
  return (text, ...values) => {
    const compiled = sql(text, ...values).compile(kysely(db));
    return db.$executeRawUnsafe(compiled.sql, ...compiled.parameters);
  };
}

/** Joins the conditions that are given with AND. */
export function allOf(...conditions: (Expression<unknown> | false | null | undefined | "")[]): Condition {
  return sql`${sql.join([sql`true`, ...conditions.filter(Boolean)], sql` AND `)}`;
}

/** Many rows as one parameter. `columns` is the SQL that types them, such as `id uuid, name text`. */
export function rowsOf(rows: readonly object[], alias: Sql, columns: Sql): Sql {
  return sql`json_to_recordset(${JSON.stringify(rows)}::json) AS ${alias}(${columns})`;
}

/** A LIKE pattern that finds the text anywhere, with `%` and `_` as plain characters. */
export function containing(text: string): string {
  return `%${text.replace(/[\\%_]/g, "\\$&")}%`;
}

/** With one id, `=` lets the index give rows in order, which `ANY` does not. */
export function isAmong(column: Expression<unknown>, ids: string[] | undefined): Sql | undefined {
  if (!ids) return undefined;
  return ids.length === 1 ? sql`${column} = ${ids[0]}::uuid` : sql`${column} = ANY(${ids}::uuid[])`;
}
