import { mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { requireFreePort } from "../machine/ports.ts";
import { tryLock } from "../machine/process-lock.ts";
import { readOrCreateSecret, writePrivateFile } from "../machine/stored-secret.ts";
import { startPostgres } from "../postgres/start-postgres.ts";
import { localUrl } from "./addresses.ts";
import { type Address, buildEnvironment } from "./environment.ts";
import { type Lifetime, type Running, startWithLifetime } from "./lifetime.ts";
import { startWeb, startWorker, waitUntilHealthy } from "./programs.ts";
import { runPrepare } from "./run-prepare.ts";
import { KEY_FILE, readKeys } from "./secret-keys.ts";
import { type GrpcOption, startGrpc } from "./start-grpc.ts";

export type ServerOptions = Address &
  GrpcOption & {
    dataDir: string;
    /** Laid over this process's environment; `undefined` removes a variable. */
    env?: Record<string, string | undefined>;
    /** Drops what the web server and the worker write to standard output. */
    quiet?: boolean;
    /** Gives up on a start that is still under way. */
    signal?: AbortSignal;
  };

export type Server = Running & {
  url: string;
  /** The one-time link with which the first admin creates an account, until someone has. */
  setupUrl: string | null;
  /** Where it takes OTLP over gRPC, or why it doesn't. */
  grpcNotice: string;
};

/** Everything on one machine: PostgreSQL unless DATABASE_URL names one, migrations, the web server and the worker. */
export function startServer(options: ServerOptions): Promise<Server> {
  return startWithLifetime(options.signal, async (lifetime) => {
    const env = buildEnvironment({ ...process.env, ...options.env }, options);
    const dataDir = await claimDataDir(lifetime, options.dataDir);
    await requireFreePort(options.port, options.host);
    if (!env.CRIVO_SECRET_KEY) {
      env.CRIVO_SECRET_KEY = readOrCreateSecret(join(dataDir, KEY_FILE));
      env.CRIVO_SECRET_KEY_FALLBACK ??= readKeys({}, dataDir).fallback;
    }
    // For `crivo recover` and `crivo doctor`, which run in another shell.
    writePrivateFile(join(dataDir, "outbound-allow"), env.CRIVO_OUTBOUND_ALLOW ?? "");
    writePrivateFile(join(dataDir, "public-url"), env.CRIVO_PUBLIC_URL ?? "");

    if (!env.DATABASE_URL) {
      const postgres = await startPostgres({ dataDir, signal: lifetime.signal, onCrash: lifetime.fail });
      lifetime.onStop(postgres.stop);
      env.DATABASE_URL = postgres.url;
    }
    const setupToken = await runPrepare(env, lifetime.signal);

    startWeb(lifetime, env, options, options.quiet ?? false);
    startWorker(lifetime, env, options.quiet ?? false);
    await waitUntilHealthy(lifetime, options);
    const grpcNotice = await startGrpc(lifetime, options);
    return { url: localUrl(options.host, options.port), setupUrl: toSetupUrl(env, setupToken), grpcNotice };
  });
}

export function toSetupUrl(env: NodeJS.ProcessEnv, token: string | null): string | null {
  return token === null ? null : `${env.CRIVO_PUBLIC_URL}/join/${token}`;
}

async function claimDataDir(lifetime: Lifetime, path: string): Promise<string> {
  try {
    mkdirSync(join(path, "lock"), { recursive: true });
  } catch (error) {
    throw new Error(`Can't use ${path} as the data folder (${(error as Error).message}). Check CRIVO_DATA_DIR.`);
  }
  const dataDir = realpathSync(path);
  const lock = await tryLock(join(dataDir, "lock"));
  if (lock.kind === "busy") {
    throw new Error(
      `Crivo is already running on ${dataDir}, as process ${lock.pid}. Stop it, or set CRIVO_DATA_DIR to another folder.`,
    );
  }
  lifetime.onStop(lock.release);
  return dataDir;
}
