import { once } from "node:events";
import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { findFreePort } from "../machine/ports.ts";
import { startPostgres } from "../postgres/start-postgres.ts";
import { findDescendant, findDescendants, isAlive, listDescendants } from "./testing/processes.ts";
import { makeDataDir, makeSecret, runCrivo, serveCrivo } from "./testing/run-crivo.ts";

// The first start may have to build.
vi.setConfig({ testTimeout: 300_000 });

const PATIENTLY = { timeout: 30_000 };
const POSTMASTER = /postgres -D/;
const WORKER = /worker\/dist\/main/;

function makeHome() {
  const dataDir = makeDataDir();
  onTestFinished(() => rmSync(dataDir, { recursive: true, force: true }));
  return { CRIVO_DATA_DIR: dataDir, CRIVO_BOOTSTRAP_API_KEY: makeSecret() };
}

function stopAfterTest(run) {
  onTestFinished(() => run.stop("SIGTERM", 30_000));
  return run;
}

async function serve(home, command?) {
  const server = stopAfterTest(await serveCrivo(home, command));
  async function api(path, body?) {
    const reply = await fetch(`${server.url}/api/v1/${path}`, {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${home.CRIVO_BOOTSTRAP_API_KEY}`, "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    expect(reply.status).toBeLessThan(300);
    return reply.json();
  }
  return { ...server, api, send: (id) => api("executions", { executions: [{ id, agent: "support" }] }) };
}

async function expectSweepToFinish(server) {
  const { id } = await server.api("sweeps", {});
  await expect.poll(() => server.api(`sweeps/${id}`), PATIENTLY).toMatchObject({ status: "done" });
}

async function countRedisKeys(url) {
  const socket = connect(Number(url.port || 6379), url.hostname);
  socket.end(`${url.password ? `AUTH ${url.password}\r\n` : ""}SELECT ${url.pathname.slice(1)}\r\nDBSIZE\r\n`);
  return Number((await socket.toArray()).join("").match(/:(\d+)/)[1]);
}

async function expectCleanStop(server, home, signal) {
  const started = listDescendants(server);
  expect(started).toContain(findDescendant(server, POSTMASTER));

  server.process.kill(signal);

  expect(await server.closed).toBe(0);
  await expect.poll(() => started.filter(isAlive)).toEqual([]);
  const log = readFileSync(join(home.CRIVO_DATA_DIR, "postgres.log"), "utf8");
  expect(log.trimEnd().split("\n").at(-1)).toContain("database system is shut down");
}

test("a signal during the start is a clean stop too", async () => {
  const home = makeHome();
  const run = stopAfterTest(runCrivo(["serve", "--port", String(await findFreePort())], home));
  const pidFile = join(home.CRIVO_DATA_DIR, "postgres/postmaster.pid");
  await expect.poll(() => existsSync(pidFile), PATIENTLY).toBe(true);

  run.process.kill("SIGTERM");

  expect(await run.closed).toBe(0);
  expect(existsSync(pidFile)).toBe(false);
});

test("after any SIGKILL, the next start recovers with the data and the secret, and SIGTERM leaves no process", {
  tags: ["long"],
}, async () => {
  const home = makeHome();
  const secretFile = join(home.CRIVO_DATA_DIR, "secret-key");
  const victims = {
    "the supervisor alone": () => [],
    "its watchdogs too, so that PostgreSQL lives on": (server) => findDescendants(server, /crivo-watchdog INT/),
    "PostgreSQL too": (server) => [findDescendant(server, POSTMASTER)],
  };
  let server = await serve(home);
  const secret = readFileSync(secretFile, "utf8");

  for (const [name, pick] of Object.entries(victims)) {
    await server.send(name);
    const started = listDescendants(server);
    for (const pid of [...pick(server), server.process.pid]) process.kill(pid, "SIGKILL");
    await server.exited;

    server = await serve(home);
    expect(started.filter(isAlive), name).toEqual([]);
  }

  expect(await server.api("executions")).toMatchObject({ total: 3 });
  expect(readFileSync(secretFile, "utf8")).toBe(secret);
  expect(statSync(secretFile).mode & 0o777).toBe(0o600);
  await expectCleanStop(server, home, "SIGTERM");
});

test("a data folder or a port that is in use is refused, and the first server carries on until SIGINT", async () => {
  const home = makeHome();
  const first = await serve(home);

  const sameFolder = runCrivo(["serve", "--port", String(await findFreePort())], home);
  const samePort = runCrivo(["serve", "--port", String(first.port)], makeHome());

  expect([await sameFolder.closed, await samePort.closed]).toEqual([3, 3]);
  expect(sameFolder.output()).toContain(`already running on ${home.CRIVO_DATA_DIR}, as process ${first.process.pid}`);
  expect(samePort.output()).toContain(`Port ${first.port} on 127.0.0.1 is in use`);
  expect(await first.send("run-1")).toMatchObject({ accepted: 1 });
  await expectCleanStop(first, home, "SIGINT");
});

test("a worker that dies is replaced, and a PostgreSQL that dies ends serve loudly", async () => {
  const server = await serve(makeHome());

  process.kill(findDescendant(server, WORKER), "SIGKILL");
  await once(server.process.stderr, "data");
  await server.send("run-1");
  await expectSweepToFinish(server);
  expect(server.output()).toContain("The worker ended with SIGKILL");

  const started = listDescendants(server);
  process.kill(findDescendant(server, POSTMASTER), "SIGKILL");
  expect(await server.closed).toBe(3);
  expect(server.output()).toContain("PostgreSQL ended with SIGKILL");
  await expect.poll(() => started.filter(isAlive), PATIENTLY).toEqual([]);
});

test("serve, and web with worker, run on DATABASE_URL and REDIS_URL", async () => {
  const postgres = await startPostgres({ dataDir: makeHome().CRIVO_DATA_DIR });
  onTestFinished(postgres.stop);
  // A Redis database of its own keeps these workers away from other tests' jobs.
  const redisUrl = new URL("/9", process.env.CRIVO_TEST_REDIS_URL);
  const home = { ...makeHome(), DATABASE_URL: postgres.url, REDIS_URL: redisUrl.href, CRIVO_SECRET_KEY: makeSecret() };

  const whole = await serve(home);
  await whole.send("run-1");
  await expectSweepToFinish(whole);
  expect(findDescendants(whole, POSTMASTER)).toEqual([]);
  expect(await countRedisKeys(redisUrl)).toBeGreaterThan(0);
  await whole.stop("SIGTERM", 30_000);

  const worker = stopAfterTest(runCrivo(["worker"], home));
  const web = await serve(home, "web");
  await web.send("run-2");
  await expectSweepToFinish(web);
  expect(await web.api("executions")).toMatchObject({ total: 2 });

  for (const run of [web, worker]) run.process.kill("SIGTERM");
  expect([await web.closed, await worker.closed]).toEqual([0, 0]);
});

test("a database that can't be reached is named as the cause, without its password", async () => {
  const DATABASE_URL = `postgresql://crivo:hidden-password@127.0.0.1:${await findFreePort()}/crivo`;
  const run = runCrivo(["serve", "--port", String(await findFreePort())], { ...makeHome(), DATABASE_URL });

  expect(await run.closed).toBe(3);
  expect(run.output()).toMatch(/Could not prepare the database: .*ECONNREFUSED/);
  expect(run.output()).not.toContain("hidden-password");
});

test("a lone worker names the variables that it lacks", async () => {
  const run = runCrivo(["worker"], {});

  expect(await run.closed).toBe(3);
  expect(run.output()).toContain("Set DATABASE_URL and CRIVO_SECRET_KEY");
});
