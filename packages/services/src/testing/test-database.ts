import { randomBytes } from "node:crypto";
import { fileURLToPath } from "node:url";
import pg from "pg";
import { afterAll } from "vitest";
import { migrate } from "#platform/database/migrate";

export const MIGRATIONS_DIR = fileURLToPath(new URL("../../../../prisma/migrations", import.meta.url));
export const TRIGGERS_DIR = fileURLToPath(new URL("../../../../prisma/triggers", import.meta.url));

export async function runSql(url: string, text: string, values: unknown[] = []) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

async function copyDatabase(template: string | undefined) {
  const serverUrl = process.env.CRIVO_TEST_DATABASE_URL;
  if (!serverUrl || !template) {
    throw new Error(
      "This test wants a database, but runs in the pure project. Import testing/test-database with a plain `import`, " +
        "in the test file or in a helper in a testing/ folder.",
    );
  }
  const name = `crivo_test_${randomBytes(6).toString("hex")}`;
  await runSql(serverUrl, `CREATE DATABASE ${name} TEMPLATE ${template} ENCODING 'UTF8'`);
  const url = new URL(serverUrl);
  url.pathname = `/${name}`;
  return { name, url: url.href, drop: () => runSql(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`) };
}

export const createEmptyDatabase = () => copyDatabase("template0");

/** For the run's set-up: copying a migrated database is several times quicker than migrating another. */
export async function createTemplate() {
  const { name, url, drop } = await createEmptyDatabase();
  await migrate(url, MIGRATIONS_DIR);
  process.env.CRIVO_TEST_TEMPLATE = name;
  return { drop };
}

export const createMigratedDatabase = () => copyDatabase(process.env.CRIVO_TEST_TEMPLATE);

/** Call it at the top of a test file. The database is dropped after the file's tests. */
export async function useEmptyDatabase() {
  const { url, drop } = await createEmptyDatabase();
  afterAll(drop);
  return url;
}
