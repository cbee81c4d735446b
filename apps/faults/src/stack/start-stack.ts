import { closeSync, mkdirSync, openSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { buildEnvironment } from "../../../cli/src/serve/environment.ts";
import type { Lifetime } from "../../../cli/src/serve/lifetime.ts";
import { projectPaths } from "../../../cli/src/serve/project-paths.ts";
import { runPrepare } from "../../../cli/src/serve/run-prepare.ts";
import { makeDataDir, makeSecret } from "../../../cli/src/serve/testing/run-crivo.ts";
import { type Database, startDatabase } from "./database.ts";
import { findLastingPort } from "./ports.ts";
import { type Program, startProgram } from "./program.ts";
import { type RedisServer, startRedis } from "./redis.ts";

export const BACKENDS = ["postgres", "redis"] as const;
export type Backend = (typeof BACKENDS)[number];

/** The built web server and worker, with a PostgreSQL and perhaps a Redis that nothing else uses. */
export type Stack = {
  /** The first web server's, which is `web`. */
  url: string;
  /** Every web server's. */
  urls: string[];
  apiKey: string;
  dataDir: string;
  database: Database;
  redis: RedisServer | null;
  web: Program;
  /** The oldest first. */
  workers: Program[];
  startWeb(): void;
  addWorker(): void;
};

export type Size = { webs: number; workers: number };

export async function startStack(
  lifetime: Lifetime,
  backend: Backend,
  logFile: string,
  size: Size = { webs: 1, workers: 1 },
): Promise<Stack> {
  const dataDir = makeDataDir();
  lifetime.onStop(() => rmSync(dataDir, { recursive: true, force: true }));
  mkdirSync(dirname(logFile), { recursive: true });
  const log = openSync(logFile, "w");
  lifetime.onStop(() => closeSync(log));

  const database = await startDatabase(dataDir);
  lifetime.onStop(database.close);
  const redis = backend === "redis" ? await startRedis(dataDir) : null;
  lifetime.onStop(() => redis?.stop());

  const address = { host: "127.0.0.1", port: await findLastingPort() };
  const ports = new Set([address.port]);
  while (ports.size < size.webs) ports.add(await findLastingPort());
  const apiKey = makeSecret();
  const settings = {
    DATABASE_URL: database.url,
    REDIS_URL: redis?.url,
    CRIVO_SECRET_KEY: makeSecret(),
    CRIVO_BOOTSTRAP_API_KEY: apiKey,
    NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE,
    HOSTNAME: address.host,
  };
  const env = buildEnvironment(settings, address);
  await runPrepare(env, lifetime.signal);

  let started = 0;
  function start(name: "web" | "worker", port: number = address.port): Program {
    // PGAPPNAME tells the processes apart in PostgreSQL.
    const own = { ...env, PORT: String(port), PGAPPNAME: `${name} ${++started}` };
    return startProgram({ name: `${name} process`, script: projectPaths[name], env: own, log, onCrash: lifetime.fail });
  }
  const otherWebs = [...ports].slice(1).map((port) => start("web", port));
  const stack: Stack = {
    url: `http://${address.host}:${address.port}`,
    urls: [...ports].map((port) => `http://${address.host}:${port}`),
    apiKey,
    dataDir,
    database,
    redis,
    web: start("web"),
    workers: Array.from({ length: size.workers }, () => start("worker")),
    startWeb() {
      stack.web = start("web");
    },
    addWorker: () => void stack.workers.push(start("worker")),
  };
  lifetime.onStop(async () => {
    await Promise.all([stack.web, ...otherWebs, ...stack.workers].map((program) => program.end("SIGKILL")));
  });
  return stack;
}
