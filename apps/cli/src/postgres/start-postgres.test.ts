import { spawn } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { isRoot } from "../machine/data-dir.ts";
import { isAlive } from "../serve/testing/processes.ts";
import { makeDataDir } from "../serve/testing/run-crivo.ts";
import { startPostgres } from "./start-postgres.ts";

function makeFolder() {
  const folder = makeDataDir();
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

test("a stale pid file whose id now belongs to another process neither blocks the start nor harms it", async () => {
  const dataDir = makeFolder();
  await (await startPostgres({ dataDir })).stop();
  const bystander = spawn("sleep", ["60"]);
  onTestFinished(() => void bystander.kill());
  writeFileSync(join(dataDir, "postgres/postmaster.pid"), `${bystander.pid}\n\n\n\n\n\n\nready\n`);

  await (await startPostgres({ dataDir })).stop();

  expect(isAlive(bystander.pid)).toBe(true);
});

test("a data folder is only ever opened by the major version that made it", async () => {
  const dataDir = makeFolder();
  mkdirSync(join(dataDir, "postgres"));
  writeFileSync(join(dataDir, "postgres/PG_VERSION"), "99\n");
  writeFileSync(join(dataDir, "postgres-password"), "password");
  vi.stubEnv("CRIVO_POSTGRES_BIN", dataDir);
  onTestFinished(() => void vi.unstubAllEnvs());

  await expect(startPostgres({ dataDir })).rejects.toThrow("PostgreSQL 99, which made this data folder,");
});

test.runIf(isRoot())("as root, a folder that PostgreSQL's user can't reach is explained", async () => {
  const dataDir = join(makeFolder(), "below-a-private-folder");
  mkdirSync(dataDir);

  await expect(startPostgres({ dataDir })).rejects.toThrow(`can't enter a folder above ${dataDir}`);
});
