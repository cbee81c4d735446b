import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { openServices } from "@crivo/services/operate/install/open-services";
import { ingestExecutions } from "@crivo/services/pipeline/executions/ingest-executions";
import { idOfKey } from "@crivo/services/platform/secrets/secret-box";
import { checkGate } from "@crivo/services/release/gate/ask-gate";
import { GOVERNED, runs } from "@crivo/services/testing/fixtures";
import { createEmptyDatabase, runSql } from "@crivo/services/testing/test-database";
import { testSettings, useTestInstall } from "@crivo/services/testing/test-install";
import { expect, onTestFinished, test } from "vitest";
import { makeDataDir } from "../serve/testing/run-crivo.ts";
import { makeFolder, runCli } from "../testing/run-cli.ts";
import { backUp } from "./back-up.ts";
import { restore } from "./restore.ts";

const { databaseUrl, newOrg } = await useTestInstall();
const KEY = testSettings(databaseUrl).secretKey;
const OTHER_KEY = "another-key-of-32-characters-or-more";
const AWKWARD = "score:5 \\.\n\\.\r\n\t\\N \u0000 \u2028 ação 🙂";

async function emptyTarget() {
  const { url, drop } = await createEmptyDatabase();
  onTestFinished(drop);
  return { DATABASE_URL: url, CRIVO_SECRET_KEY: KEY };
}

async function makeBackup() {
  const file = join(makeFolder(), "crivo.backup");
  await backUp({ DATABASE_URL: databaseUrl }, file, {});
  return file;
}

const tablesOf = async (url) =>
  (await runSql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")).map(({ tablename }) => tablename);

/** Every row, sequence, trigger and constraint. */
async function contentOf(url) {
  const tables = (await tablesOf(url)).filter((name) => name !== "_prisma_migrations");
  const parts = [
    ...tables.map((name) => `SELECT '${name}' || t::text AS line FROM "${name}" t`),
    "SELECT concat(sequencename, last_value) FROM pg_sequences WHERE schemaname = 'public'",
    "SELECT concat(pg_get_triggerdef(oid), tgenabled) FROM pg_trigger WHERE NOT tgisinternal",
    "SELECT concat(conname, pg_get_constraintdef(oid)) FROM pg_constraint WHERE connamespace = 'public'::regnamespace",
  ];
  return (await runSql(url, parts.join(" UNION ALL "))).map(({ line }) => line).sort();
}

function contextOn(url, org) {
  const services = openServices(testSettings(url), "test");
  onTestFinished(() => services.close());
  return { ...org.admin, db: services.db };
}

test("a restored backup has every row, and gives the same gate answers", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  const long = `score:5 ${"é".repeat(200_000)}`;
  await org.judged([...runs(10, "good", AWKWARD), ...runs(10, "bad", "score:1"), ...runs(2, "thin")]);
  await org.send(runs(1, "waiting", long));
  const ask = async (ctx) => {
    const answers = [];
    for (const version of ["good", "bad", "thin", "waiting"]) {
      const { verdict, reasons } = await checkGate(ctx, { agent: "support", version, to: "staging" });
      answers.push({ verdict, reasons });
    }
    return answers;
  };
  const before = await ask(org.admin);
  expect(before.map(({ verdict }) => verdict)).toEqual(["pass", "fail", "inconclusive", "inconclusive"]);

  const file = join(makeFolder(), "crivo.backup");
  const written = await runCli(["backup", file], { DATABASE_URL: databaseUrl });
  expect(written).toMatchObject({
    code: 0,
    stderr: expect.stringContaining(`(id ${idOfKey(KEY)}) is not in the backup`),
  });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  const target = await emptyTarget();
  await restore(target, file, {});

  expect(await contentOf(target.DATABASE_URL)).toEqual(await contentOf(databaseUrl));
  const restored = contextOn(target.DATABASE_URL, org);
  expect(await ask(restored)).toEqual(before);
  expect(await ingestExecutions(restored, { executions: runs(1, "later") })).toMatchObject({ accepted: 1 });
  await expect(restore(target, file, {})).rejects.toMatchObject({ code: "target_not_empty" });
});

test("a backup taken amid writes shows one moment", async () => {
  const org = await newOrg();
  let isWriting = true;
  await org.send(runs(5, "v1"));
  const writer = (async () => {
    while (isWriting) await org.send(runs(5, "v1"));
  })();
  const { rows } = await backUp({ DATABASE_URL: databaseUrl }, join(makeFolder(), "b"), {}).finally(() => {
    isWriting = false;
  });
  await writer;
  expect(rows.executions).toBeGreaterThanOrEqual(5);
  expect(rows.execution_payloads).toBe(rows.executions);
});

test("a file that is damaged, foreign or from a newer release is refused, and the target stays empty", async () => {
  await newOrg();
  const file = await makeBackup();
  const whole = readFileSync(file);
  const text = gunzipSync(whole).toString();
  const flipped = (at) => whole.map((byte, index) => (index === at ? byte ^ 1 : byte));
  const target = await emptyTarget();

  for (const [bytes, code] of [
    [whole.subarray(0, whole.length >> 1), "damaged_backup"],
    [whole.subarray(0, -1), "damaged_backup"],
    [flipped(whole.length - 100), "damaged_backup"],
    [flipped(whole.length - 6), "damaged_backup"],
    [gzipSync(text.slice(0, -3)), "damaged_backup"],
    [Buffer.concat([whole, whole]), "damaged_backup"],
    ["PGDMP", "not_a_backup"],
    [gzipSync("-- PostgreSQL database dump\n"), "not_a_backup"],
    [gzipSync(text.replace('"version":1', '"version":2')), "newer_release"],
    [gzipSync(text.replace('"migrations":[', '"migrations":[{"name":"9999_later","checksum":""},')), "newer_release"],
    // Whole as a file, so it fails only in the database, after other tables are loaded.
    [gzipSync(`${text.slice(0, -3)}not a row\n\\.\n`), "22P02"],
  ]) {
    writeFileSync(file, bytes);
    await expect(restore(target, file, {})).rejects.toMatchObject({ code });
  }
  expect(await tablesOf(target.DATABASE_URL)).toEqual([]);
});

test("a wrong key is refused by its id, unless the right one is declared lost", async () => {
  await newOrg();
  const file = await makeBackup();
  const target = { ...(await emptyTarget()), CRIVO_SECRET_KEY: OTHER_KEY };
  await expect(restore(target, file, {})).rejects.toThrow(
    `${idOfKey(KEY)}, but the keys at hand are ${idOfKey(OTHER_KEY)}`,
  );
  expect(await restore({ ...target, CRIVO_SECRET_KEY: KEY }, file, { check: true })).toMatchObject({ restored: null });
  expect(await tablesOf(target.DATABASE_URL)).toEqual([]);

  const { restored } = await restore(target, file, { lostKey: true });
  expect(restored.unreadable_secrets).toContain('the key of provider "main"');
});

test("a backup from before a rotation opens with the key that the data folder retired", async () => {
  await newOrg();
  const file = await makeBackup();
  const env = { CRIVO_DATA_DIR: makeFolder({ "secret-key": `${OTHER_KEY}\n` }) };
  mkdirSync(join(env.CRIVO_DATA_DIR, "retired-keys"));
  writeFileSync(join(env.CRIVO_DATA_DIR, "retired-keys", idOfKey(KEY)), `${KEY}\n`);
  expect(await restore(env, file, { check: true })).toMatchObject({ restored: null });

  const { restored } = await restore({ ...env, DATABASE_URL: (await emptyTarget()).DATABASE_URL }, file, {});
  expect(restored.unreadable_secrets).toEqual([]);
  expect(readFileSync(join(env.CRIVO_DATA_DIR, "secret-key"), "utf8")).toBe(`${OTHER_KEY}\n`);
});

test("a backup replaces no file unasked, and one that fails leaves none", async () => {
  const folder = makeFolder({ kept: "mine" });
  await expect(backUp({ DATABASE_URL: databaseUrl }, join(folder, "kept"), {})).rejects.toThrow("--force");
  await expect(backUp(await emptyTarget(), join(folder, "kept"), { force: true })).rejects.toThrow("never run");
  await expect(backUp({ CRIVO_DATA_DIR: folder }, join(folder, "new"), {})).rejects.toThrow("There is no database");
  expect([readdirSync(folder), readFileSync(join(folder, "kept"), "utf8")]).toEqual([["kept"], "mine"]);
});

test("a new data folder takes a backup and its key, and is backed up in turn while stopped", async () => {
  await newOrg();
  const file = await makeBackup();
  const parent = makeDataDir();
  onTestFinished(() => rmSync(parent, { recursive: true }));
  const env = { CRIVO_DATA_DIR: parent };
  await expect(restore(env, file, {})).rejects.toThrow("no key was given");
  expect(readdirSync(parent)).toEqual([]);

  const keyFile = join(makeFolder({ key: `\uFEFF${KEY}\r\n` }), "key");
  const { rows } = await restore(env, file, { secretKeyFile: [keyFile] });
  expect(readFileSync(join(parent, "secret-key"), "utf8")).toBe(`${KEY}\n`);
  expect(existsSync(join(parent, "database-url"))).toBe(false);
  expect((await backUp(env, file, { force: true })).rows).toEqual(rows);
});
