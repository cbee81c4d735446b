import { hash, randomUUID } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type pg from "pg";
import { z } from "zod";
import { serviceError } from "#platform/errors";
import { withClient } from "./with-client.ts";

export const appliedMigrationSchema = z.object({ name: z.string(), checksum: z.string() });
export type AppliedMigration = z.output<typeof appliedMigrationSchema>;
export type Migration = AppliedMigration & { script: string };

export const LEDGER = "_prisma_migrations";
export const MIGRATION_LOCK = "hashtextextended('migrations', 0)";

const OLDEST_POSTGRES = 15;

// Prisma's own ledger, so that `prisma migrate status` agrees with what is applied here.
const CREATE_LEDGER = `
  CREATE TABLE IF NOT EXISTS ${LEDGER} (
    id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
    migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0
  )`;

/** Applies the migrations that are missing, all or none. Processes that start together take turns. */
export async function migrate(connectionString: string, migrationsDir: string): Promise<void> {
  const known = await readMigrations(migrationsDir);
  await withClient(connectionString, async (client) => {
    await beginMigrating(client);
    await applyMigrations(client, findPending(known, await readLedger(client), "database"));
    await client.query("COMMIT");
  });
}

/** This release's migrations, oldest first. */
export async function readMigrations(migrationsDir: string): Promise<Migration[]> {
  const folders = (await readdir(migrationsDir, { withFileTypes: true })).filter((entry) => entry.isDirectory());
  const read = async (name: string): Promise<Migration> => {
    // Git may check a file out with either line ending.
    const script = (await readFile(join(migrationsDir, name, "migration.sql"), "utf8")).replaceAll("\r\n", "\n");
    return { name, script, checksum: hash("sha256", script) };
  };
  const names = folders.map(({ name }) => name).sort();
  return Promise.all(names.map(read));
}

/** Empty for a database that Crivo has never opened. */
export async function readLedger(client: pg.Client): Promise<AppliedMigration[]> {
  if (!(await client.query("SELECT to_regclass($1) AS ledger", [LEDGER])).rows[0].ledger) return [];
  const { rows } = await client.query(`SELECT migration_name AS name, checksum FROM ${LEDGER} ORDER BY 1`);
  return z.array(appliedMigrationSchema).parse(rows);
}

/** Refuses what this release did not make: its queries could misread such data, or damage it. */
export function findPending(known: Migration[], applied: AppliedMigration[], what: "database" | "backup"): Migration[] {
  const checksums = new Map(known.map(({ name, checksum }) => [name, checksum]));
  const foreign = applied.find(({ name }) => !checksums.has(name));
  if (foreign) throw serviceError("newer_release", { what, name: foreign.name });
  const edited = applied.find(({ name, checksum }) => checksums.get(name) !== checksum);
  if (edited) throw serviceError("migration_edited", { name: edited.name, what });
  return known.filter((migration) => !applied.some(({ name }) => name === migration.name));
}

/** Opens a transaction in which no other process migrates, restores or begins a backup. */
export async function beginMigrating(client: pg.Client): Promise<void> {
  await refuseUnfitServer(client);
  await client.query(`BEGIN; SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
}

export async function applyMigrations(client: pg.Client, migrations: Migration[]): Promise<void> {
  if (migrations.length === 0) return;
  await client.query(CREATE_LEDGER);
  for (const { name, script, checksum } of migrations) {
    await client.query(script).catch((cause: Error) => {
      throw new Error(`The migration ${name} failed, and nothing was changed: ${cause.message}`, { cause });
    });
    await client.query(
      `INSERT INTO ${LEDGER} (id, checksum, migration_name, finished_at, applied_steps_count) VALUES ($1, $2, $3, now(), 1)`,
      [randomUUID(), checksum, name],
    );
  }
}

/** For a command that uses a database without migrating it. */
export async function requireUpToDate(connectionString: string, migrationsDir: string): Promise<void> {
  const applied = await withClient(connectionString, readLedger);
  if (findPending(await readMigrations(migrationsDir), applied, "database").length > 0) {
    throw serviceError("migrations_pending");
  }
}

export async function refuseUnfitServer(client: pg.Client): Promise<void> {
  const { rows } = await client.query(
    "SELECT current_setting('server_version_num')::int / 10000 AS major, current_setting('server_encoding') AS encoding",
  );
  for (const { major, encoding } of z.array(z.object({ major: z.int(), encoding: z.string() })).parse(rows)) {
    if (major < OLDEST_POSTGRES)
      throw new Error(`Crivo needs PostgreSQL ${OLDEST_POSTGRES} or later; this is ${major}.`);
    if (encoding !== "UTF8")
      throw new Error(`Crivo needs a database with the encoding UTF8; this one has ${encoding}.`);
  }
}
