import { openServices } from "@crivo/services/operate/install/open-services";
import { prepareDatabase } from "@crivo/services/operate/install/prepare-database";
import { readServingSettings } from "@crivo/services/operate/install/serving-settings";
import { createEmptyDatabase, MIGRATIONS_DIR } from "@crivo/services/testing/test-database";
import { testSettings } from "@crivo/services/testing/test-install";
import { expect, onTestFinished, test, vi } from "vitest";
import { serveProbes } from "./serve-probes.ts";
import { startWorker } from "./start-worker.ts";

test("a worker is ready only while it takes jobs and has its database, and alive throughout", async () => {
  const database = await createEmptyDatabase();
  const settings = testSettings(database.url);
  await prepareDatabase({ ...settings, migrationsDir: MIGRATIONS_DIR });
  const opened = openServices(settings, "worker");
  const services = { ...opened, metricsToken: "token" };
  const worker = await startWorker(opened);
  const server = await serveProbes(services, { host: "127.0.0.1", port: 0 }, worker.takesJobs);
  onTestFinished(async () => {
    server.close().closeAllConnections();
    await opened.close();
    await database.drop();
  });
  const get = (path, headers = {}) => fetch(`http://127.0.0.1:${server.address().port}/api/${path}`, { headers });
  const health = async () => [(await get("health/live")).status, (await get("health")).status];

  await vi.waitFor(
    async () => {
      expect(await health()).toEqual([200, 200]);
      const metrics = await (await get("metrics", { authorization: "Bearer token" })).text();
      expect(metrics).toContain('crivo_jobs_total{kind="heartbeat",result="done"}');
    },
    { timeout: 60_000, interval: 100 },
  );
  expect((await get("metrics")).status).toBe(401);

  services.db = null;
  expect(await health()).toEqual([200, 503]);
  services.db = opened.db;
  await worker.stop();
  expect(await health()).toEqual([200, 503]);
});

test("the worker's address is a host and a port", () => {
  const read = (text) => readServingSettings({ CRIVO_WORKER_LISTEN: text }).workerListen;
  expect([read("0.0.0.0:3001"), read("[::1]:80"), read(undefined)]).toEqual([
    { host: "0.0.0.0", port: 3001 },
    { host: "::1", port: 80 },
    null,
  ]);
  for (const text of ["3001", "localhost:0", "http://localhost:3001"])
    expect(() => read(text)).toThrow("a host and a port");
});
