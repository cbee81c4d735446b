import { homedir } from "node:os";
import { join } from "node:path";

export const isRoot = (): boolean => process.getuid?.() === 0;

/** Root's home is closed to the unprivileged user that runs PostgreSQL, so root gets a system folder. */
export function defaultDataDir(name: "data" | "demo"): string {
  if (isRoot()) return join("/var/lib/crivo", name);
  return join(process.env.XDG_DATA_HOME || join(homedir(), ".local/share"), "crivo", name);
}

/** Where a downloaded PostgreSQL is kept. Root gets a system folder here too. */
export function postgresCacheDir(): string {
  if (process.env.CRIVO_CACHE_DIR) return process.env.CRIVO_CACHE_DIR;
  if (isRoot()) return "/var/cache/crivo";
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "crivo");
}
