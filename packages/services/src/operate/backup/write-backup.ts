import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type pg from "pg";
import { to as copyTo } from "pg-copy-streams";
import { z } from "zod";
import { readStoredSecrets } from "#operate/key-rotation/stored-secrets";
import { findPending, MIGRATION_LOCK, readLedger, readMigrations } from "#platform/database/migrate";
import { isoTime } from "#platform/database/sql";
import { queryOn, withClient } from "#platform/database/with-client";
import { serviceError } from "#platform/errors";
import { keyIdOfCiphertext } from "#platform/secrets/secret-box";
import { BACKUP_FORMAT, type BackupHeader, countRows, END_OF_TABLE } from "./backup-file.ts";
import { copyTarget, listTables, quoteAll } from "./catalogue.ts";
import { type BackupSummary, summarizeBackup } from "./inspect-backup.ts";

export type BackupSource = { databaseUrl: string; migrationsDir: string; release: string };

/** Every table as it was at one moment. It holds up no read or write, and needs no `pg_dump` of a matching version. */
export function writeBackup(source: BackupSource, output: Writable): Promise<BackupSummary> {
  return withClient(source.databaseUrl, async (client) => {
    const header = await beginSnapshot(client, source);
    const rows: Record<string, number> = {};

    async function* readAll(): AsyncGenerator<Buffer | string> {
      yield `${JSON.stringify(header)}\n`;
      for (const table of header.tables) {
        let count = 0;
        for await (const chunk of client.query(copyTo(`COPY ${copyTarget(table)} TO STDOUT`))) {
          count += countRows(chunk);
          yield chunk;
        }
        rows[table.name] = count;
        yield END_OF_TABLE;
      }
    }

    // The snapshot keeps dead rows from being vacuumed, so speed matters more than the last tenth of the size.
    await pipeline(readAll(), createGzip({ level: 3, chunkSize: 2 ** 18 }), output);
    return summarizeBackup(header, rows);
  });
}

async function beginSnapshot(client: pg.Client, { migrationsDir, release }: BackupSource): Promise<BackupHeader> {
  // A table that a migration rewrote after the snapshot would read as empty. The advisory lock keeps migrations out
  // until the tables' own locks do, and no longer, since every process takes it as it starts.
  await client.query(`SELECT pg_advisory_lock_shared(${MIGRATION_LOCK})`);
  await client.query("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
  const migrations = await readLedger(client);
  if (migrations.length === 0) throw serviceError("empty_database");
  findPending(await readMigrations(migrationsDir), migrations, "database");
  const tables = await listTables(client);
  await client.query(`LOCK TABLE ${quoteAll(tables.map(({ name }) => name))} IN ACCESS SHARE MODE`);
  await client.query(`SELECT pg_advisory_unlock_shared(${MIGRATION_LOCK})`);

  const { rows } = await client.query(`
    SELECT now() AS created_at, coalesce(json_object_agg(sequencename, last_value::text), '{}') AS sequences
    FROM pg_sequences WHERE schemaname = current_schema() AND last_value IS NOT NULL`);
  const { created_at, sequences } = z
    .object({ created_at: isoTime, sequences: z.record(z.string(), z.string()) })
    .parse(rows[0]);
  const secrets = await readStoredSecrets(queryOn(client));
  return {
    ...BACKUP_FORMAT,
    release,
    created_at,
    migrations,
    key_ids: [...new Set(secrets.map(({ encrypted }) => keyIdOfCiphertext(encrypted)))].sort(),
    sequences,
    tables,
  };
}
