import { hash, randomUUID } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import pg from "pg";

const OLDEST_POSTGRES = 15;

// Prisma's own ledger, so that `prisma migrate status` agrees with what is applied here.
const CREATE_LEDGER = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
    migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0
  )`;

/** Applies the migrations that are missing, all or none. Processes that start together take turns. */
export async function migrate(connectionString: string, migrationsDir: string): Promise<void> {
  const folders = (await readdir(migrationsDir, { withFileTypes: true })).filter((entry) => entry.isDirectory());
  const names = folders.map((folder) => folder.name).sort();

  const client = new pg.Client({ connectionString, connectionTimeoutMillis: 10_000 });
  await client.connect();
  try {
    await refuseUnfitServer(client);
    await client.query("BEGIN");
    await client.query("SELECT pg_advisory_xact_lock(hashtextextended('migrations', 0))");
    await client.query(CREATE_LEDGER);
    const { rows } = await client.query<{ migration_name: string }>("SELECT migration_name FROM _prisma_migrations");
    const applied = rows.map((row) => row.migration_name);
    const foreign = applied.find((name) => !names.includes(name));
    if (foreign) {
      throw new Error(
        `This database has the migration ${foreign}, so a newer Crivo or another program made it. Upgrade Crivo, or use another database.`,
      );
    }

    for (const name of names.filter((name) => !applied.includes(name))) {
      const script = await readFile(join(migrationsDir, name, "migration.sql"), "utf8");
      await client.query(script);
      await client.query(
        "INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count) VALUES ($1, $2, $3, now(), 1)",
        [randomUUID(), hash("sha256", script), name],
      );
    }
    await client.query("COMMIT");
  } finally {
    await client.end();
  }
}

async function refuseUnfitServer(client: pg.Client): Promise<void> {
  const { rows } = await client.query<{ major: number; encoding: string }>(
    "SELECT current_setting('server_version_num')::int / 10000 AS major, current_setting('server_encoding') AS encoding",
  );
  for (const { major, encoding } of rows) {
    if (major < OLDEST_POSTGRES)
      throw new Error(`Crivo needs PostgreSQL ${OLDEST_POSTGRES} or later; this is ${major}.`);
    if (encoding !== "UTF8")
      throw new Error(`Crivo needs a database with the encoding UTF8; this one has ${encoding}.`);
  }
}
