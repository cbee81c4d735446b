// Gives the tests a PostgreSQL and a Redis that are thrown away afterwards, unless the environment names its own.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createTemplate } from "@crivo/services/testing/test-database";
import { startChild } from "../../machine/child.ts";
import { findFreePort } from "../../machine/ports.ts";
import { startPostgres } from "../../postgres/start-postgres.ts";
import { type Lifetime, startWithLifetime } from "../lifetime.ts";

async function startTestPostgres(lifetime: Lifetime): Promise<string> {
  const dataDir = realpathSync(mkdtempSync(join(tmpdir(), "crivo-postgres-")));
  lifetime.onStop(() => rmSync(dataDir, { recursive: true, force: true }));
  const postgres = await startPostgres({ dataDir, settings: { fsync: "off", max_connections: "400" } });
  lifetime.onStop(postgres.stop);
  return postgres.url;
}

async function startTestRedis(lifetime: Lifetime): Promise<string> {
  const port = await findFreePort();
  const redis = startChild("redis-server", ["--bind", "127.0.0.1", "--port", String(port), "--save", ""], {
    cwd: tmpdir(),
    stdio: ["ignore", "pipe", "inherit"],
    orphanSignal: "TERM",
  });
  lifetime.onStop(() => redis.stop("SIGTERM", 5_000));
  await new Promise<void>((resolve, reject) => {
    redis.process.stdout?.on("data", (line) => /Ready to accept/.test(line) && resolve());
    void redis.exited.then(({ description }) =>
      reject(new Error(`redis-server did not start (${description}). Run bin/test, or set CRIVO_TEST_REDIS_URL.`)),
    );
  });
  return `redis://127.0.0.1:${port}`;
}

export async function setup(): Promise<() => Promise<void>> {
  const { stop } = await startWithLifetime(undefined, async (lifetime) => {
    process.env.CRIVO_TEST_DATABASE_URL ||= await startTestPostgres(lifetime);
    process.env.CRIVO_TEST_REDIS_URL ||= await startTestRedis(lifetime);
    const template = await createTemplate();
    lifetime.onStop(async () => void (await template.drop()));
    return {};
  });
  return stop;
}
