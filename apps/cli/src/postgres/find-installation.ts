import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { postgresCacheDir } from "../machine/data-dir.ts";
import type { Account } from "./account.ts";

export const OLDEST_MAJOR = 15;

/** Folders that hold one installation for each version, and how those are named. */
const VERSIONED_FOLDERS: [parent: string, prefix: string][] = [
  ["/usr/lib/postgresql", ""],
  ["/usr", "pgsql-"],
  ["/opt/homebrew/opt", "postgresql"],
  ["/usr/local/opt", "postgresql"],
  ["/home/linuxbrew/.linuxbrew/opt", "postgresql"],
  ["/Applications/Postgres.app/Contents/Versions", ""],
];

function listVersions(parent: string, prefix: string): string[] {
  if (!existsSync(parent)) return [];
  return readdirSync(parent)
    .filter((name) => name.startsWith(prefix))
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
    .map((name) => join(parent, name, "bin"));
}

function* listCandidates(): Generator<string> {
  if (process.env.CRIVO_POSTGRES_BIN) {
    yield process.env.CRIVO_POSTGRES_BIN;
    return;
  }
  for (const folder of process.env.PATH?.split(delimiter) ?? []) {
    if (existsSync(join(folder, "postgres"))) yield dirname(realpathSync(join(folder, "postgres")));
  }
  for (const [parent, prefix] of VERSIONED_FOLDERS) yield* listVersions(parent, prefix);
  const configured = spawnSync("pg_config", ["--bindir"], { encoding: "utf8" }).stdout?.trim();
  if (configured) yield configured;
  yield* listVersions(postgresCacheDir(), "postgresql-");
}

/** The `bin` folder of a server that the account can run: of exactly `major`, or of any supported version. */
export function findInstallation(account: Account, major: number | null): string | null {
  for (const binDir of listCandidates()) {
    if (!existsSync(join(binDir, "initdb"))) continue;
    const { stdout } = spawnSync(join(binDir, "postgres"), ["--version"], { ...account, cwd: "/", encoding: "utf8" });
    const found = Number(stdout?.match(/\(PostgreSQL\) (\d+)/)?.[1]);
    if (major === null ? found >= OLDEST_MAJOR : found === major) return binDir;
  }
  return null;
}
