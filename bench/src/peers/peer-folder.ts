import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { say } from "../measure.ts";

/** A folder in Crivo's cache, which `commands` fill on first use. */
export function peerFolder(name: string, commands: string[][]): string {
  const folder = join(process.env.CRIVO_TOOLS_DIR ?? ".turbo", name);
  if (existsSync(join(folder, "installed"))) return folder;
  say(`getting ${name} into ${folder}`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [command = "", ...args] of commands) execFileSync(command, args, { cwd: folder, stdio: ["ignore", 2, 2] });
  writeFileSync(join(folder, "installed"), "");
  return folder;
}

/** Peers report their use unless told not to. The proxy, a port where nothing listens, stops whatever remains. */
export const OFFLINE = {
  DO_NOT_TRACK: "true",
  HTTP_PROXY: "http://127.0.0.1:1",
  HTTPS_PROXY: "http://127.0.0.1:1",
  NO_PROXY: "127.0.0.1,localhost",
};
