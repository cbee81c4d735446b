import { createServer } from "node:http";
import { listenUntilTestEnds } from "@crivo/core/testing/listen";
import { checkClock } from "@crivo/services/operate/doctor/check-database";
import { checkOutbound } from "@crivo/services/operate/doctor/check-network";
import { recordHeartbeat } from "@crivo/services/pipeline/sweeps/heartbeat";
import { withClient } from "@crivo/services/platform/database/with-client";
import { migrateQueues } from "@crivo/services/platform/queue/backend";
import { createEmptyDatabase, runSql } from "@crivo/services/testing/test-database";
import { testSettings, useTestInstall } from "@crivo/services/testing/test-install";
import { expect, onTestFinished, test } from "vitest";
import { findFreePort } from "../machine/ports.ts";
import { checkDisk, checkNode } from "./check-machine.ts";
import { EXIT_BY_STATUS, examineInstall } from "./doctor.ts";

const { databaseUrl, services, newOrg } = await useTestInstall();
await migrateQueues({ databaseUrl });
const KEY = testSettings(databaseUrl).secretKey;
const OTHER_KEY = "another-key-of-32-characters-or-more";

async function answering(status, body) {
  const server = createServer((_, response) => response.writeHead(status).end(body));
  return listenUntilTestEnds(server);
}

async function examine(more = {}) {
  const env = { DATABASE_URL: databaseUrl, CRIVO_SECRET_KEY: KEY, CRIVO_OUTBOUND_ALLOW: "loopback", ...more };
  const { status, checks } = await examineInstall(env);
  for (const check of checks) expect(check.fix === null, check.name).toBe(check.status === "ok");
  const said = Object.fromEntries(checks.map(({ name, status, message }) => [name, `${status}: ${message}`]));
  return { exit: EXIT_BY_STATUS[status], ...said };
}

test("a sound install passes, with the disk that it can't see marked as skipped", async () => {
  const org = await newOrg();
  await recordHeartbeat(services);
  const { exit, postgres, disk, ...others } = await examine({
    CRIVO_PUBLIC_URL: await answering(200, '{"status":"ok"}'),
  });
  expect(Object.values(others).filter((said) => !said.startsWith("ok:"))).toEqual([]);
  // The tests' PostgreSQL may run without fsync.
  expect([exit, postgres, disk]).toEqual([0, expect.stringMatching(/^ok|fsync/), expect.stringMatching(/^skipped/)]);
  expect(org.judge.requests).toEqual([]);
});

test("each fault is named, and none hides another", async () => {
  await newOrg();
  await recordHeartbeat(services);
  await runSql(databaseUrl, "UPDATE heartbeats SET beat_at = '2020-01-01Z'");
  await runSql(
    databaseUrl,
    "ALTER TABLE promotions DISABLE TRIGGER guard; ALTER TRIGGER guard ON sweep_batches RENAME TO gone",
  );
  onTestFinished(() =>
    runSql(
      databaseUrl,
      "ALTER TABLE promotions ENABLE TRIGGER guard; ALTER TRIGGER gone ON sweep_batches RENAME TO guard",
    ),
  );
  const report = await examine({
    CRIVO_SECRET_KEY: OTHER_KEY,
    CRIVO_OUTBOUND_ALLOW: "",
    CRIVO_LOG_LEVEL: "loud",
    CRIVO_PUBLIC_URL: await answering(200, "<html>Another program</html>"),
    REDIS_URL: `redis://127.0.0.1:${await findFreePort()}`,
  });
  expect(report).toMatchObject({
    exit: 1,
    settings: expect.stringMatching(/^failed.*CRIVO_LOG_LEVEL/),
    triggers: "failed: promotions.guard is disabled, sweep_batches.guard is missing.",
    secret_key: expect.stringMatching(/^failed.*the key of provider "main"/),
    queue: expect.stringMatching(/^failed.*ECONNREFUSED/),
    worker: "failed: No worker has taken a job since 2020-01-01T00:00:00.000Z.",
    outbound: expect.stringMatching(/^failed.*provider "main" at 127.0.0.1/),
    public_url: expect.stringMatching(/^failed.*not as a healthy Crivo/),
  });
});

test("an unfinished rotation is a warning, and a queue on Redis is checked there", async () => {
  await newOrg();
  const REDIS_URL = process.env.CRIVO_TEST_REDIS_URL;
  expect(await examine({ CRIVO_SECRET_KEY: OTHER_KEY, CRIVO_SECRET_KEY_FALLBACK: KEY, REDIS_URL })).toMatchObject({
    secret_key: expect.stringMatching(/^warning.*fallback/),
    queue: "ok: The queue on Redis answers.",
  });
});

test("what can't be checked is unknown, never fine", async () => {
  const { url, drop } = await createEmptyDatabase();
  const isUnknown = expect.stringMatching(/^unknown/);
  const blind = { triggers: isUnknown, worker: isUnknown, clock: isUnknown, outbound: isUnknown };
  const empty = await examine({ DATABASE_URL: url }).finally(drop);
  expect(empty).toMatchObject({ ...blind, migrations: expect.stringMatching(/^failed/), secret_key: isUnknown });
  expect(await examine({ DATABASE_URL: url })).toMatchObject({
    ...blind,
    exit: 1,
    postgres: expect.stringMatching(/^failed.*does not exist/),
    secret_key: isUnknown,
  });
});

test("a provider's name is resolved as the guard would, and one that can't be is unknown", async () => {
  const org = await newOrg({ provider: { base_url: "http://judge.test/v1" } });
  onTestFinished(() =>
    services.db.provider.updateMany({ where: { org_id: org.orgId }, data: { retired_at: new Date() } }),
  );
  const statusWith = async (allow, resolve) =>
    (await checkOutbound(services.db, ["loopback", ...allow], resolve)).status;
  const inside = async () => [{ address: "10.0.0.7", family: 4 }];
  expect(await statusWith([], inside)).toBe("failed");
  expect(await statusWith(["judge.test"], inside)).toBe("ok");
  expect(await statusWith([], () => Promise.reject(new Error("ENOTFOUND")))).toBe("unknown");
});

test("clocks, disks and Node's version are held to their limits", async () => {
  const ahead = () => new Date(Date.now() + 3_600_000);
  expect(await withClient(databaseUrl, (client) => checkClock(client, ahead))).toMatchObject({ status: "failed" });
  const disk = (freeGib, totalGib) => checkDisk("", { bsize: 2 ** 30, bavail: freeGib, blocks: totalGib }).status;
  expect([disk(0.4, 10), disk(3, 10), disk(40, 1000), disk(5, 10)]).toEqual(["failed", "warning", "warning", "ok"]);
  const versions = ["20.19.0", "22.18.0", "22.19.0", "23.11.0", "24.0.0"];
  expect(versions.filter((version) => checkNode(version).status === "ok")).toEqual(["22.19.0", "24.0.0"]);
});
