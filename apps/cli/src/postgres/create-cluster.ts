import { spawnSync } from "node:child_process";
import { appendFileSync, chownSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Account } from "./account.ts";

/** The name of both the superuser and the database. */
export const CLUSTER_NAME = "crivo";

const STAGING_PREFIX = "postgres-new-";

// Bytewise order survives a C library upgrade; a Unicode character type lets search ignore case beyond ASCII.
const LOCALE = ["--locale=C", `--lc-ctype=${process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8"}`];

const SETTINGS = `
# Crivo's defaults
timezone = 'UTC'
log_timezone = 'UTC'
log_checkpoints = off
# The details of an error quote the row at fault.
log_error_verbosity = terse
jit = off
random_page_cost = 1.1
work_mem = 16MB
max_wal_size = 2GB
`;

type Options = { binDir: string; clusterDir: string; account: Account; password: string };

/** Builds the cluster beside its place and then moves it in, so that an interrupted first start leaves no half. */
export function createCluster({ binDir, clusterDir, account, password }: Options): void {
  const dataDir = dirname(clusterDir);
  for (const name of readdirSync(dataDir).filter((entry) => entry.startsWith(STAGING_PREFIX))) {
    rmSync(join(dataDir, name), { recursive: true, force: true, maxRetries: 10 });
  }

  const staging = mkdtempSync(join(dataDir, STAGING_PREFIX));
  const cluster = join(staging, "cluster");
  const passwordFile = join(staging, "password");
  writeFileSync(passwordFile, password, { mode: 0o600 });
  for (const path of [staging, passwordFile]) chownSync(path, account.uid ?? -1, account.gid ?? -1);

  function run(program: string, args: string[], input = ""): void {
    const options = { ...account, cwd: "/", env: { PATH: process.env.PATH }, input, encoding: "utf8" } as const;
    const { status, stderr, error } = spawnSync(join(binDir, program), args, options);
    if (status !== 0) throw new Error(`Could not create the database: ${stderr?.trim() || error?.message}`);
  }

  try {
    const access = [`--username=${CLUSTER_NAME}`, `--pwfile=${passwordFile}`, "--auth=scram-sha-256"];
    run("initdb", ["-D", cluster, "--encoding=UTF8", "--data-checksums", ...LOCALE, ...access]);
    appendFileSync(join(cluster, "postgresql.conf"), SETTINGS, { flush: true });
    run(
      "postgres",
      ["--single", "-D", cluster, "-c", "exit_on_error=on", "postgres"],
      `CREATE DATABASE ${CLUSTER_NAME}\n`,
    );
    renameSync(cluster, clusterDir);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
