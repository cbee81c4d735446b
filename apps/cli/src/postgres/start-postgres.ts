import { closeSync, existsSync, openSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Child, startChild } from "../machine/child.ts";
import { findFreePort } from "../machine/ports.ts";
import { readOrCreateSecret, writePrivateFile } from "../machine/stored-secret.ts";
import { type Account, chooseAccount, grantAccess } from "./account.ts";
import { CLUSTER_NAME, createCluster } from "./create-cluster.ts";
import { findOrInstallPostgres } from "./install-postgres.ts";
import { clearLeftover, readPostmaster } from "./postmaster.ts";

export type Postgres = { url: string; stop(): Promise<void> };

type Options = {
  /** An existing folder, by its real path, that nothing else is using. */
  dataDir: string;
  settings?: Record<string, string>;
  signal?: AbortSignal;
  onCrash?(error: Error): void;
};

type Cluster = { binDir: string; clusterDir: string; logFile: string; account: Account };

const STOP_GRACE_MS = 60_000;
const RETRY_WINDOW_MS = 30_000;
/** A killed server's backends take a moment to notice, and a free port can be taken before it is bound. */
const PASSING_ISSUE = /pre-existing shared memory block|could not bind/;

/** Runs a private PostgreSQL on loopback behind a generated password, creating its cluster on first use. */
export async function startPostgres({ dataDir, settings, signal, onCrash }: Options): Promise<Postgres> {
  const clusterDir = join(dataDir, "postgres");
  const passwordFile = join(dataDir, "postgres-password");
  const urlFile = join(dataDir, "database-url");
  const logFile = join(dataDir, "postgres.log");

  const account = chooseAccount(clusterDir);
  grantAccess(account, dataDir, clusterDir);
  const major = existsSync(clusterDir) ? Number(readFileSync(join(clusterDir, "PG_VERSION"), "utf8")) : null;
  if (major !== null && !existsSync(passwordFile)) {
    throw new Error(`${passwordFile} is missing. Restore it from the same backup as the database.`);
  }
  const binDir = await findOrInstallPostgres(account, major);
  const password = readOrCreateSecret(passwordFile);
  if (major === null) createCluster({ binDir, clusterDir, account, password });

  await clearLeftover(clusterDir, signal);
  if (existsSync(logFile)) renameSync(logFile, `${logFile}.1`);
  const { server, port } = await launch({ binDir, clusterDir, logFile, account }, settings, signal);
  const url = `postgresql://${CLUSTER_NAME}:${password}@127.0.0.1:${port}/${CLUSTER_NAME}`;
  writePrivateFile(urlFile, url);

  let stopping = false;
  void server.exited.then(({ description }) => {
    if (!stopping) onCrash?.(new Error(`PostgreSQL ended with ${description}. Its log is ${logFile}.`));
  });
  return {
    url,
    async stop() {
      stopping = true;
      await server.stop("SIGINT", STOP_GRACE_MS);
      rmSync(urlFile, { force: true });
    },
  };
}

async function launch(
  { binDir, clusterDir, logFile, account }: Cluster,
  settings: Options["settings"],
  signal: AbortSignal | undefined,
): Promise<{ server: Child; port: number }> {
  const deadline = Date.now() + RETRY_WINDOW_MS;
  for (;;) {
    const port = await findFreePort();
    const all = { port, listen_addresses: "127.0.0.1", unix_socket_directories: "", ...settings };
    const args = ["-D", clusterDir, ...Object.entries(all).flatMap(([name, value]) => ["-c", `${name}=${value}`])];
    const log = openSync(logFile, "w", 0o600);
    const server = startChild(join(binDir, "postgres"), args, {
      ...account,
      cwd: "/",
      // On macOS the server refuses to start without a locale.
      env: { PATH: process.env.PATH, LC_ALL: "C" },
      stdio: ["ignore", log, log],
      orphanSignal: "INT",
    });
    closeSync(log);

    // No time limit: recovery after a crash takes as long as the write-ahead log needs.
    while (server.running() && !signal?.aborted) {
      const postmaster = readPostmaster(clusterDir);
      if (postmaster?.ready && postmaster.pid === server.process.pid) return { server, port };
      await sleep(10);
    }
    await server.stop("SIGINT", STOP_GRACE_MS);
    signal?.throwIfAborted();

    const said = readFileSync(logFile, "utf8").trim() || (await server.exited).description;
    if (!PASSING_ISSUE.test(said) || Date.now() > deadline) throw new Error(`PostgreSQL did not start:\n${said}`);
    await sleep(200);
  }
}
