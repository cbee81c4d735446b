import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { listAuditEntries } from "@crivo/services/evidence/audit-log/list-audit-entries";
import { openServices } from "@crivo/services/operate/install/open-services";
import { ENCRYPTED_COLUMNS, readStoredSecrets } from "@crivo/services/operate/key-rotation/stored-secrets";
import { migrate } from "@crivo/services/platform/database/migrate";
import { createSecretBox, idOfKey } from "@crivo/services/platform/secrets/secret-box";
import { rotateSigningKey } from "@crivo/services/platform/signing/signing-keys";
import { createWebhook, rotateWebhookSecret } from "@crivo/services/platform/webhooks/change-webhooks";
import { GOVERNED, provider, runs } from "@crivo/services/testing/fixtures";
import { createEmptyDatabase, MIGRATIONS_DIR, runSql } from "@crivo/services/testing/test-database";
import { createTestOrg, testSettings } from "@crivo/services/testing/test-install";
import { expect, onTestFinished, test } from "vitest";
import { readKeys } from "../serve/secret-keys.ts";
import { makeFolder } from "../testing/run-cli.ts";
import { rotateKey } from "./rotate-key.ts";

const [OLD, NEW, STRANGE] = ["old", "new", "strange"].map((word) => `the-${word}-key-of-32-characters-or-more`);

/** One secret of each kind, under the old key. */
async function installWithSecrets() {
  const { url, drop } = await createEmptyDatabase();
  await migrate(url, MIGRATIONS_DIR);
  const services = openServices(testSettings(url, { CRIVO_SECRET_KEY: OLD }), "test");
  onTestFinished(() => services.close().then(drop));
  const org = await createTestOrg(services);
  const { id } = await createWebhook(org.admin, { name: "hook", url: org.judge.url, events: ["alert.opened"] });
  await rotateWebhookSecret(org.admin, { id });
  await rotateSigningKey(org.admin, {});
  await org.member("admin");
  await org.apply({ ...GOVERNED, organization: { four_eyes: true } });
  await org.apply({ providers: [provider(`${org.judge.url}/other`)] });

  const query = (text, values) => runSql(url, text, values);
  const openWith = async (...keys) => {
    const box = createSecretBox(keys[0], keys.slice(1).filter(Boolean));
    return (await readStoredSecrets(query)).map(({ encrypted, binding }) => box.decrypt(encrypted, binding));
  };
  const secrets = await openWith(OLD);
  expect(secrets).toEqual(ENCRYPTED_COLUMNS.map(() => expect.any(String)));
  return { url, org, query, openWith, secrets };
}

test("with the keys in the environment, every secret moves to the new key and judging goes on", async () => {
  const { url, org, query, openWith, secrets } = await installWithSecrets();
  const columns = await query(`
    SELECT table_name || '.' || column_name AS name FROM information_schema.columns
    WHERE table_schema = 'public' AND column_name LIKE 'encrypted%' AND data_type = 'text'`);
  expect(columns.map(({ name }) => name).sort(), "add it to ENCRYPTED_COLUMNS").toEqual(
    ENCRYPTED_COLUMNS.map(({ table, column }) => `${table}.${column}`).sort(),
  );

  const env = { DATABASE_URL: url, CRIVO_SECRET_KEY: NEW };
  await expect(rotateKey(env)).rejects.toMatchObject({ code: "no_fallback_key" });
  await expect(rotateKey({ ...env, CRIVO_SECRET_KEY_FALLBACK: STRANGE })).rejects.toThrow('provider "main"');
  expect(await openWith(OLD)).toEqual(secrets);

  const both = { ...env, CRIVO_SECRET_KEY_FALLBACK: OLD };
  expect(await rotateKey(both)).toMatchObject({ key_id: idOfKey(NEW), resealed: secrets.length });
  expect(await rotateKey(both)).toMatchObject({ resealed: 0 });
  expect(await openWith(NEW)).toEqual(secrets);
  expect((await openWith(OLD)).filter(Boolean)).toEqual([]);
  expect((await listAuditEntries(org.admin, { subject_kind: "secret_key" })).data).toMatchObject([
    { before: { key_ids: [idOfKey(OLD)] }, after: { key_ids: [idOfKey(NEW)] } },
  ]);

  // A process that has not been restarted since it was given the new key as its fallback.
  const lagging = openServices(testSettings(url, { CRIVO_SECRET_KEY: OLD, CRIVO_SECRET_KEY_FALLBACK: NEW }), "test");
  onTestFinished(() => lagging.close());
  org.services.secrets = org.admin.secrets = lagging.secrets;
  await org.judged(runs(10, "v1"));
  expect(org.judge.requests[0].headers.authorization).toBe("Bearer key-for-the-stand-in");
  expect((await org.gate("v1")).verdict).toBe("pass");
});

test("a data folder's keys open everything wherever a rotation stops, and running it again finishes", async () => {
  const { url, query, openWith, secrets } = await installWithSecrets();
  const folder = makeFolder({ "secret-key": `${OLD}\n` });
  const env = { DATABASE_URL: url, CRIVO_DATA_DIR: folder };
  const openAsServerWould = () => openWith(readKeys({}, folder).key, readKeys({}, folder).fallback);

  // The new key can't be written.
  mkdirSync(join(folder, "secret-key.new"));
  await expect(rotateKey(env)).rejects.toThrow("EISDIR");
  expect(await openAsServerWould()).toEqual(secrets);
  rmSync(join(folder, "secret-key.new"), { recursive: true });

  // The new key is written, and the commit fails.
  await query(`
    CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'the commit failed'; END $$;
    CREATE CONSTRAINT TRIGGER fail AFTER UPDATE ON providers INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fail()`);
  await expect(rotateKey(env)).rejects.toThrow("the commit failed");
  const { key } = readKeys({}, folder);
  expect(key).not.toBe(OLD);
  expect(await openAsServerWould()).toEqual(secrets);
  await query("DROP TRIGGER fail ON providers");

  const { key_id, retired_key_file } = await rotateKey(env);
  expect([key_id, readFileSync(retired_key_file, "utf8")]).toEqual([idOfKey(key), `${OLD}\n`]);
  expect(existsSync(join(folder, "secret-key-fallback"))).toBe(false);
  expect(await openWith(key)).toEqual(secrets);
});
