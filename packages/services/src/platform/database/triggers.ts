import type pg from "pg";

/** Whether each trigger of Crivo's schema fires, by `<table>.<trigger>`. */
export async function readTriggers(client: pg.Client): Promise<Map<string, boolean>> {
  const { rows } = await client.query<{ name: string; fires: boolean }>(`
    SELECT relname || '.' || tgname AS name,
           tgenabled IN ('A', CASE current_setting('session_replication_role') WHEN 'replica' THEN 'R' ELSE 'O' END::"char") AS fires
    FROM pg_trigger JOIN pg_class c ON c.oid = tgrelid
    WHERE relnamespace = quote_ident(current_schema())::regnamespace AND NOT tgisinternal`);
  return new Map(rows.map(({ name, fires }) => [name, fires]));
}

// Migrations make triggers in loops, so only running them tells which there should be. The ledger's `logs` keeps that.
const NOTE = "triggers: ";

/** Undefined if Crivo did not run the migrations itself. */
export async function readExpectedTriggers(client: pg.Client): Promise<string[] | undefined> {
  const { rows } = await client.query<{ logs: string }>(
    "SELECT logs FROM _prisma_migrations WHERE starts_with(logs, $1)",
    [NOTE],
  );
  return rows[0] && JSON.parse(rows[0].logs.slice(NOTE.length));
}

/** Only what `migrate` itself adds or drops counts, so a trigger that went missing stays missed after an upgrade. */
export async function notingTriggers(
  client: pg.Client,
  lastMigration: string,
  migrate: () => Promise<void>,
): Promise<void> {
  const before = new Set((await readTriggers(client)).keys());
  await migrate();
  const after = new Set((await readTriggers(client)).keys());
  const expected = new Set((await readExpectedTriggers(client)) ?? before);
  const names = [...expected.difference(before.difference(after)).union(after.difference(before))].sort();
  await client.query(
    "UPDATE _prisma_migrations SET logs = CASE WHEN migration_name = $1 THEN $2 END WHERE migration_name = $1 OR starts_with(logs, $3)",
    [lastMigration, NOTE + JSON.stringify(names), NOTE],
  );
}
