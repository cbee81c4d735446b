import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline/promises";
import { isRoot, postgresCacheDir } from "../machine/data-dir.ts";
import type { Account } from "./account.ts";
import { findInstallation, OLDEST_MAJOR } from "./find-installation.ts";

const PREFERRED_MAJOR = 17;

const isOnPath = (program: string): boolean => spawnSync("/bin/sh", ["-c", `command -v ${program}`]).status === 0;
const quote = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;
const aptLine = (major: number | null): string => `apt-get install -y postgresql${major ? `-${major}` : ""}`;

/** Shell lines, best first: conda-forge needs no privileges and starts no system service. */
function listInstallers(major: number | null): string[] {
  const version = major ?? PREFERRED_MAJOR;
  const prefix = resolve(join(postgresCacheDir(), `postgresql-${version}`));
  const conda = ["micromamba", "mamba", "conda"].find(isOnPath);
  return [
    conda && `${conda} create -q -y -p ${quote(prefix)} --override-channels -c conda-forge postgresql=${version}`,
    isRoot() && isOnPath("apt-get") && `apt-get update && ${aptLine(major)}`,
    !isRoot() && isOnPath("brew") && `brew install postgresql@${version}`,
  ].filter((line) => typeof line === "string");
}

async function isAgreed(line: string): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return true;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    return /^(y|yes|)$/i.test((await terminal.question(`Install it with \`${line}\`? [Y/n] `)).trim());
  } finally {
    terminal.close();
  }
}

/** The `bin` folder of a suitable PostgreSQL, which is installed first if there is none. */
export async function findOrInstallPostgres(account: Account, major: number | null): Promise<string> {
  const present = findInstallation(account, major);
  if (present) return present;

  const wanted = major ? `PostgreSQL ${major}, which made this data folder,` : `PostgreSQL ${OLDEST_MAJOR} or later`;
  const { CRIVO_POSTGRES_BIN } = process.env;
  if (CRIVO_POSTGRES_BIN) throw new Error(`${wanted} is not in CRIVO_POSTGRES_BIN (${CRIVO_POSTGRES_BIN}).`);

  console.error(`${wanted} is not installed.`);
  for (const line of listInstallers(major)) {
    if (!(await isAgreed(line))) continue;
    console.error(`Running: ${line}`);
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    spawnSync("/bin/sh", ["-c", `umask 022; ${line}`], { env, stdio: ["ignore", 2, 2] });
    const installed = findInstallation(account, major);
    if (installed) return installed;
  }
  const line =
    process.platform === "darwin" ? `brew install postgresql@${major ?? PREFERRED_MAJOR}` : `sudo ${aptLine(major)}`;
  throw new Error(`${wanted} is needed. Install it, for example with \`${line}\`, or set DATABASE_URL.`);
}
