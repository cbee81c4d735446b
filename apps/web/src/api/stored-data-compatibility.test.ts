import { cpSync, createWriteStream, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { verifyBundle } from "@crivo/core/bundles/verify-bundle";
import { verifyAuditExport } from "@crivo/core/evidence/verify-audit-export";
import { readBackup } from "@crivo/services/operate/backup/backup-file";
import { restoreBackup } from "@crivo/services/operate/backup/restore-backup";
import { writeBackup } from "@crivo/services/operate/backup/write-backup";
import { checkTriggers } from "@crivo/services/operate/doctor/check-database";
import { checkSecretKey } from "@crivo/services/operate/doctor/check-secret-key";
import { openServices } from "@crivo/services/operate/install/open-services";
import { rotateSecretKey } from "@crivo/services/operate/key-rotation/rotate-secret-key";
import { readStoredSecrets } from "@crivo/services/operate/key-rotation/stored-secrets";
import { applyPolicies } from "@crivo/services/pipeline/policies/apply-policies";
import { migrate } from "@crivo/services/platform/database/migrate";
import { withClient } from "@crivo/services/platform/database/with-client";
import { createSecretBox, idOfKey } from "@crivo/services/platform/secrets/secret-box";
import { findMarker } from "@crivo/services/testing/find-marker";
import { createEmptyDatabase, MIGRATIONS_DIR, runSql, TRIGGERS_DIR } from "@crivo/services/testing/test-database";
import { testSettings } from "@crivo/services/testing/test-install";
import { describe, expect, onTestFinished, test } from "vitest";
import { COMPATIBILITY_DIR, listFrozenFormats, openFixtureApi } from "./testing/frozen-formats.ts";
import { countRecords, readEverything } from "./testing/read-everything.ts";

test("the first format is still among those tested", () => {
  expect(listFrozenFormats()).toContain("format-1");
});

describe.each(listFrozenFormats())("%s", (format) => {
  const folder = join(COMPATIBILITY_DIR, format);
  const read = (name) => readFileSync(join(folder, name));
  const fixture = JSON.parse(read("fixture.json"));
  const bundle = JSON.parse(gunzipSync(read("bundle.json.gz")));

  function verifyExport(text) {
    const [head, ...lines] = text
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    return verifyAuditExport(head, lines, { checkpoints: [JSON.parse(read("checkpoint.json"))], keyIds: [] });
  }

  test("the files that an auditor kept still verify", async () => {
    expect(await verifyExport(gunzipSync(read("audit.jsonl.gz")).toString())).toMatchObject({ verdict: "pass" });
    expect(verifyBundle(bundle)).toMatchObject({ ok: true });
  });

  test("its secrets are found before the database is migrated, and are the same afterwards", async () => {
    const { url: databaseUrl, drop } = await createEmptyDatabase();
    const scratch = mkdtempSync(join(tmpdir(), "crivo-format-"));
    onTestFinished(() => drop().then(() => rmSync(scratch, { recursive: true })));
    const backup = join(folder, "crivo.backup");
    const migrationsDir = join(scratch, "migrations");
    for (const { name } of await readBackup(backup, async ({ header }) => header.migrations))
      cpSync(join(MIGRATIONS_DIR, name), join(migrationsDir, name), { recursive: true });
    const key = fixture.credentials.secret_key;
    await restoreBackup(backup, { databaseUrl, migrationsDir, secrets: createSecretBox(key) });

    const query = (text, values) => runSql(databaseUrl, text, values);
    const readSecrets = async () => (await readStoredSecrets(query)).map(({ column, ...secret }) => secret);
    const examine = async (key) => (await checkSecretKey(query, { key, source: "the key" })).status;
    const before = await readSecrets();
    expect(new Set(before.map(({ table }) => table))).toEqual(new Set(["providers", "signing_keys", "webhooks"]));
    const newKey = "another-key-of-32-characters-or-more";
    expect([await examine(key), await examine(newKey)]).toEqual(["ok", "failed"]);
    const source = { databaseUrl, migrationsDir: MIGRATIONS_DIR, release: "test" };
    const summary = await writeBackup(source, createWriteStream(join(scratch, "again.backup")));
    expect(summary.key_ids).toEqual([idOfKey(key)]);

    const triggers = () => withClient(databaseUrl, (client) => checkTriggers(client, MIGRATIONS_DIR, TRIGGERS_DIR));
    expect((await triggers()).status).toMatch(/ok|unknown/);
    await migrate(databaseUrl, MIGRATIONS_DIR);
    expect(await triggers()).toMatchObject({ status: "ok" });
    expect(await readSecrets()).toEqual(before);
    expect(await rotateSecretKey(databaseUrl, createSecretBox(newKey, [key]))).toBe(before.length);
    expect([await examine(key), await examine(newKey)]).toEqual(["failed", "ok"]);
  });

  test("its backup restores, migrates, reads whole, verifies and gives the same gate answers", async () => {
    const { url, drop } = await createEmptyDatabase();
    const variables = { CRIVO_SECRET_KEY: fixture.credentials.secret_key, CRIVO_OUTBOUND_ALLOW: "" };
    const services = openServices(testSettings(url, variables), "test");
    onTestFinished(() => services.close().then(drop));
    const target = { databaseUrl: url, migrationsDir: MIGRATIONS_DIR, secrets: services.secrets };
    const restored = await restoreBackup(join(folder, "crivo.backup"), target);
    expect(restored).toMatchObject({ tables_skipped: [], unreadable_secrets: [] });

    const now = () => new Date(fixture.now);
    const { get, post, askGate } = await openFixtureApi({ ...services, now }, fixture.credentials);
    const readings = await readEverything(get, fixture.paths);
    for (const { route, path, status, body } of readings) {
      expect.soft(status, path).toBeLessThan(500);
      if (body) expect.soft(route.useCase.output.safeParse(body).error?.message, path).toBeUndefined();
      if (body && route.path.endsWith("/bundle")) expect.soft(verifyBundle(body), path).toMatchObject({ ok: true });
    }
    const counts = countRecords(readings);
    for (const [route, count] of Object.entries(fixture.records)) {
      expect.soft(counts[route], `records read from ${route}`).toBeGreaterThanOrEqual(count);
    }

    const bodyOf = (wanted) => readings.find(({ path }) => path === wanted).body;
    expect(bodyOf("/executions/masked").input).toBe("Olá 👋 \u0000, write to [masked:email]");
    expect(bodyOf("/executions/erased").erased).toMatchObject({ cause: "request" });
    expect(readings.filter(({ text }) => /forget me|someone@/.test(text)).map(({ path }) => path)).toEqual([]);

    const shares = (await (await get("/environments")).json()).data.map(({ max_unjudged_share }) => max_unjudged_share);
    expect(shares).not.toContain(0.02);
    // What the worker does first after an upgrade. The gate waits for it.
    for (const { id } of await services.db.organization.findMany()) await applyPolicies({ ...services, now }, id);
    expect(await askGate(Object.keys(fixture.gate))).toEqual(fixture.gate);
    expect(await verifyExport(await (await get("/audit/export")).text())).toMatchObject({ verdict: "pass" });

    expect(await findMarker(services.db, "Too harsh.")).toContain("disputes.reason");
    expect((await post("/erasures", { filter: { agent: "support" }, reason: "All of it" })).status).toBe(200);
    expect(await findMarker(services.db, "Too harsh.")).toEqual([]);
    expect(await verifyExport(await (await get("/audit/export")).text())).toMatchObject({ verdict: "pass" });
  });
});
