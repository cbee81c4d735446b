import type pg from "pg";

/** What the drivers and the SQL assume: how values are written, and that a statement after a lock sees what came before. */
const ASSUMED = {
  client_encoding: "UTF8",
  TimeZone: "UTC",
  DateStyle: "ISO, YMD",
  IntervalStyle: "postgres",
  extra_float_digits: "3",
  bytea_output: "hex",
  standard_conforming_strings: "on",
  array_nulls: "on",
  transform_null_equals: "off",
  default_transaction_isolation: "read committed",
};

/**
 * Run it first on every connection. Set once connected, these outrank the URL, `PGOPTIONS` and the defaults of the
 * role, the database and the server, whose other settings stay. As start-up options, the URL's would replace them all.
 */
export async function applySessionSettings(client: pg.ClientBase, own: Record<string, string>): Promise<void> {
  const settings = { ...ASSUMED, ...own };
  await client.query("SELECT set_config(name, value, false) FROM unnest($1::text[], $2::text[]) AS _(name, value)", [
    Object.keys(settings),
    Object.values(settings),
  ]);
}
