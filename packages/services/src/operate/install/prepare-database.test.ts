import { cp, mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join as joinPath } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { authenticateKey, authenticateSession } from "#governance/access/authenticate";
import { join } from "#governance/access/join";
import { describeCaller } from "#governance/access/sessions";
import { migrate } from "#platform/database/migrate";
import { createEmptyDatabase, MIGRATIONS_DIR, runSql } from "#testing/test-database";
import { testSettings } from "#testing/test-install";
import { openServices } from "./open-services.ts";
import { prepareDatabase } from "./prepare-database.ts";

const KEY = "a-bootstrap-key-of-32-characters";
const FIRST_PERSON = { email: "admin@example.com", name: "Test admin", password: "a long test password" };

async function emptyInstall() {
  const { url, drop } = await createEmptyDatabase();
  const services = openServices(testSettings(url), "test");
  onTestFinished(() => services.close().then(drop));
  return {
    url,
    services,
    query: (text) => runSql(url, text),
    prepare: (more = {}) => prepareDatabase({ databaseUrl: url, migrationsDir: MIGRATIONS_DIR, ...more }),
  };
}

/** Today's migrations, followed by these. */
async function laterMigrations(...scripts) {
  const migrationsDir = await mkdtemp(joinPath(tmpdir(), "crivo-migrations-"));
  onTestFinished(() => rm(migrationsDir, { recursive: true }));
  await cp(MIGRATIONS_DIR, migrationsDir, { recursive: true });
  for (const [index, script] of scripts.entries()) {
    const folder = joinPath(migrationsDir, `9999_later_${index}`);
    await mkdir(folder);
    await writeFile(joinPath(folder, "migration.sql"), script);
  }
  return { migrationsDir };
}

test("there is no default account: the set-up link makes the first admin, and then no link works", async () => {
  const { services, prepare } = await emptyInstall();
  const [earlier, { setupToken }] = [await prepare(), await prepare()];
  expect([await services.db.user.count(), await services.db.apiKey.count()]).toEqual([0, 0]);

  const { session_token } = await join(services, { ...FIRST_PERSON, token: setupToken });
  expect(await describeCaller(await authenticateSession(services, session_token), {})).toMatchObject({ role: "admin" });
  expect(await prepare()).toEqual({ setupToken: null });
  for (const token of [setupToken, earlier.setupToken]) {
    await expect(join(services, { ...FIRST_PERSON, email: "late@example.com", token })).rejects.toMatchObject({
      code: "link_not_valid",
    });
  }
});

test("processes that start together make one organization, whose admin key is stored hashed", async () => {
  const { services, prepare, query } = await emptyInstall();
  const [{ setupToken }] = await Promise.all([1, 2, 3].map(() => prepare({ bootstrapApiKey: KEY })));
  expect(await services.db.organization.count()).toBe(1);
  const { actor, orgId } = await authenticateKey(services, KEY);
  expect(actor.permissions).toContain("keys:manage");
  expect(JSON.stringify(await query("SELECT * FROM api_keys, audit_entries"))).not.toContain(KEY);

  const { session_token } = await join(services, { ...FIRST_PERSON, token: setupToken });
  expect((await authenticateSession(services, session_token)).orgId).toBe(orgId);
});

test("a bootstrap key needs 32 characters, and counts only on an empty database", async () => {
  const { services, prepare } = await emptyInstall();
  await expect(prepare({ bootstrapApiKey: KEY.slice(1) })).rejects.toThrow("CRIVO_BOOTSTRAP_API_KEY");
  await prepare({ bootstrapApiKey: KEY });
  await prepare({ bootstrapApiKey: `${KEY}-2` });
  await expect(authenticateKey(services, `${KEY}-2`)).rejects.toMatchObject({ kind: "unauthenticated" });
});

test("an upgrade applies whole or not at all, and an older Crivo refuses the upgraded database", async () => {
  const { prepare, query } = await emptyInstall();
  const addedTables = () => query("SELECT tablename FROM pg_tables WHERE tablename = 'added'");
  await prepare();
  await expect(prepare(await laterMigrations("CREATE TABLE added ()", "SELECT 1 / 0"))).rejects.toThrow(
    "division by zero",
  );
  expect(await addedTables()).toEqual([]);

  await prepare(await laterMigrations("CREATE TABLE added ()"));
  expect(await addedTables()).toHaveLength(1);
  await expect(prepare()).rejects.toThrow("9999_later_0");
});

test("an edited migration is refused by name, and other line endings are no edit", async () => {
  const { prepare } = await emptyInstall();
  await prepare(await laterMigrations("CREATE TABLE added ();\nSELECT 1;\n"));
  await prepare(await laterMigrations("CREATE TABLE added ();\r\nSELECT 1;\r\n"));
  await expect(prepare(await laterMigrations("CREATE TABLE other ()"))).rejects.toMatchObject({
    code: "migration_edited",
    message: expect.stringContaining("9999_later_0"),
  });
});

test("processes that upgrade together run each migration once, whatever the database's defaults", async () => {
  const { prepare, query, url } = await emptyInstall();
  await prepare();
  const [{ name }] = await query("SELECT current_database() AS name");
  await query(`ALTER DATABASE ${name} SET default_transaction_isolation = 'repeatable read'`);
  await query(`ALTER DATABASE ${name} SET lock_timeout = '1ms'`);
  const { migrationsDir } = await laterMigrations("CREATE TABLE added AS SELECT 1 AS n FROM pg_sleep(0.2)");

  await Promise.all([1, 2, 3, 4].map(() => migrate(url, migrationsDir)));
  expect(await query("SELECT count(*)::int FROM _prisma_migrations WHERE migration_name = '9999_later_0'")).toEqual([
    { count: 1 },
  ]);
});
