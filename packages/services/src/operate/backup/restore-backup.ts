import { pipeline } from "node:stream/promises";
import type pg from "pg";
import { from as copyFrom } from "pg-copy-streams";
import { z } from "zod";
import { reencryptSecrets } from "#operate/key-rotation/stored-secrets";
import { applyMigrations, beginMigrating, findPending, readMigrations } from "#platform/database/migrate";
import { queryOn, withClient } from "#platform/database/with-client";
import { serviceError } from "#platform/errors";
import type { SecretBox } from "#platform/secrets/secret-box";
import { type BackupReader, readBackup } from "./backup-file.ts";
import { copyTarget, listTables, quoteAll } from "./catalogue.ts";

export type RestoreTarget = {
  databaseUrl: string;
  migrationsDir: string;
  /** Decrypts the backup's secrets, and encrypts them under the target's key. */
  secrets: SecretBox;
  /** Runs last before the commit, and calls the restore off by throwing. */
  beforeCommit?(): void;
};

export type Restored = {
  /** Those that the backup's release did not have. */
  migrations_applied: string[];
  /** Tables that shared Crivo's schema without being its own. */
  tables_skipped: string[];
  unreadable_secrets: string[];
};

/** Builds the schema that the backup had, loads it and migrates it to this release, in one transaction. */
export async function restoreBackup(path: string, target: RestoreTarget): Promise<Restored> {
  const known = await readMigrations(target.migrationsDir);
  return readBackup(path, (reader) =>
    withClient(target.databaseUrl, async (client) => {
      const later = findPending(known, reader.header.migrations, "backup");
      await beginMigrating(client);
      const [present] = await listTables(client);
      if (present) throw serviceError("target_not_empty", { table: present.name });

      const earlier = known.filter((migration) => !later.includes(migration));
      await applyMigrations(client, earlier);
      const tables_skipped = await withoutTriggersOrReferences(client, () => loadTables(client, reader));
      await applyMigrations(client, later);
      const { unreadable } = await reencryptSecrets(queryOn(client), target.secrets);
      // Without statistics, the first sweeps and gate checks would scan whole tables.
      await client.query(`ANALYZE ${quoteAll((await listTables(client)).map(({ name }) => name))}`);
      target.beforeCommit?.();
      await client.query("COMMIT");
      return { migrations_applied: later.map(({ name }) => name), tables_skipped, unreadable_secrets: unreadable };
    }),
  );
}

async function loadTables(client: pg.Client, { header, readTable, readEnd }: BackupReader): Promise<string[]> {
  const ours = (await listTables(client)).map(({ name }) => name);
  // A row that a migration wrote is in the backup too.
  await client.query(`TRUNCATE ${quoteAll(ours)}`);
  const skipped: string[] = [];
  for (const table of header.tables) {
    if (ours.includes(table.name)) {
      await pipeline(readTable(), client.query(copyFrom(`COPY ${copyTarget(table)} FROM STDIN (FREEZE)`)));
    } else {
      skipped.push(table.name);
      for await (const _rows of readTable());
    }
  }
  await readEnd();
  await client.query("SELECT setval(to_regclass(quote_ident(key)), value::bigint) FROM json_each_text($1::json)", [
    JSON.stringify(header.sequences),
  ]);
  return skipped;
}

/**
 * What triggers would write is in the backup already, and tables refer to each other in circles. Putting a foreign
 * key back checks it. Unlike `session_replication_role`, this needs no superuser.
 */
async function withoutTriggersOrReferences<T>(client: pg.Client, load: () => Promise<T>): Promise<T> {
  const { rows } = await client.query(`
    WITH ours AS (SELECT oid::regclass AS name FROM pg_class WHERE relnamespace = quote_ident(current_schema())::regnamespace)
    SELECT format('ALTER TABLE %s DISABLE TRIGGER %I', name, tgname) AS off,
           format('ALTER TABLE %s ENABLE %s TRIGGER %I', name, CASE tgenabled WHEN 'A' THEN 'ALWAYS' WHEN 'R' THEN 'REPLICA' END, tgname) AS "on"
    FROM pg_trigger JOIN ours ON name = tgrelid WHERE NOT tgisinternal AND tgenabled <> 'D'
    UNION ALL
    SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', name, conname),
           format('ALTER TABLE %s ADD CONSTRAINT %I %s', name, conname, pg_get_constraintdef(c.oid))
    FROM pg_constraint c JOIN ours ON name = conrelid WHERE contype = 'f'`);
  const switches = z.array(z.object({ off: z.string(), on: z.string() })).parse(rows);
  await client.query(switches.map(({ off }) => off).join(";"));
  const loaded = await load();
  await client.query(switches.map(({ on }) => on).join(";"));
  return loaded;
}
