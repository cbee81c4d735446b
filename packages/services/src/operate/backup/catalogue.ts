import pg from "pg";
import { z } from "zod";
import { LEDGER } from "#platform/database/migrate";

export const tableSchema = z.object({ name: z.string(), columns: z.array(z.string()) });
export type Table = z.output<typeof tableSchema>;

/** The tables of Crivo's schema. The queue has a schema of its own, and holds nothing that a worker can't find again. */
export async function listTables(client: pg.Client): Promise<Table[]> {
  const { rows } = await client.query(
    `SELECT c.relname AS name, array(
       SELECT attname::text FROM pg_attribute
       WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum) AS columns
     FROM pg_class c
     WHERE c.relnamespace = quote_ident(current_schema())::regnamespace AND c.relkind = 'r' AND c.relname <> $1
       AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = c.tableoid AND objid = c.oid AND deptype = 'e')
     ORDER BY c.relname`,
    [LEDGER],
  );
  return z.array(tableSchema).parse(rows);
}

export function quoteAll(names: string[]): string {
  return names.map(pg.escapeIdentifier).join(", ");
}

/** A table and its columns, as COPY names them. */
export function copyTarget({ name, columns }: Table): string {
  return pg.escapeIdentifier(name) + (columns.length > 0 ? ` (${quoteAll(columns)})` : "");
}
