// A user's machine for the install test: a folder outside the checkout, and none of the developer's settings.
import { chmodSync, cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { startChild } from "../apps/cli/src/machine/child.ts";
import { isRoot } from "../apps/cli/src/machine/data-dir.ts";
import { type Account, chooseAccount } from "../apps/cli/src/postgres/account.ts";
import { findOrInstallPostgres } from "../apps/cli/src/postgres/install-postgres.ts";
import type { Env, Run } from "../apps/cli/src/serve/testing/run-crivo.ts";

export type Place = Account & { cwd: string; env: Env };

export const SANDBOX = realpathSync(mkdtempSync(join(tmpdir(), "crivo-install-")));
chmodSync(SANDBOX, 0o755);

/** A folder with this Node.js for any user. Root's home is closed, so one in there is copied, with its libraries. */
function shareNode(): string {
  if (!isRoot() || !process.execPath.startsWith(`${homedir()}/`)) return dirname(process.execPath);
  const libraries = join(process.execPath, "../../lib");
  if (existsSync(libraries)) cpSync(libraries, join(SANDBOX, "lib"), { recursive: true, verbatimSymlinks: true });
  cpSync(process.execPath, join(SANDBOX, "bin/node"));
  return join(SANDBOX, "bin");
}

const node = shareNode();
const postgres = await findOrInstallPostgres(chooseAccount(""), null);

export function makeFolder(name: string): string {
  const folder = join(SANDBOX, name);
  mkdirSync(folder);
  chmodSync(folder, 0o777);
  return folder;
}

/** For npm and pip, which keep the developer's registry and cache, but must not find the checkout's tools. */
export function asInstaller(cwd: string): Place {
  const folders = process.env.PATH?.split(delimiter).filter((folder) => !folder.includes("node_modules/.bin"));
  return { cwd, env: { ...process.env, NODE_PATH: undefined, PATH: folders?.join(delimiter) } };
}

export function asUser(home: string, prefix: string, account: Account, env: Env = {}): Place {
  const PATH = [join(prefix, "bin"), node, "/usr/bin", "/bin"].join(delimiter);
  const folders = { CRIVO_DATA_DIR: join(home, "data"), CRIVO_DEMO_DIR: join(home, "demo") };
  // A copied Node.js would look for OpenSSL's settings where it was installed.
  const programs = { PATH, OPENSSL_CONF: "/dev/null", CRIVO_POSTGRES_BIN: postgres };
  return { ...account, cwd: home, env: { HOME: home, CRIVO_GRPC_PORT: "off", ...programs, ...folders, ...env } };
}

export function start(place: Place, command: string, ...args: string[]): Run {
  const child = startChild(command, args, { ...place, stdio: ["ignore", "pipe", "pipe"], orphanSignal: "TERM" });
  let output = "";
  for (const stream of [child.process.stdout, child.process.stderr]) {
    stream?.setEncoding("utf8").on("data", (text: string) => {
      output += text;
    });
  }
  return { ...child, output: () => output, closed: new Promise((resolve) => child.process.on("close", resolve)) };
}

/** Returns the output, or throws it if the program ends with another code. */
export async function exitWith(expected: number, place: Place, command: string, ...args: string[]): Promise<string> {
  const run = start(place, command, ...args);
  const code = await run.closed;
  if (code !== expected) throw new Error(`\`${command} ${args.join(" ")}\` ended with ${code}:\n${run.output()}`);
  return run.output();
}

export const succeed = exitWith.bind(null, 0);
