import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Keys } from "@crivo/services/operate/doctor/check-secret-key";
import { readLine } from "../machine/stored-secret.ts";

export const KEY_FILE = "secret-key";
export const FALLBACK_FILE = "secret-key-fallback";
export const RETIRED_FOLDER = "retired-keys";

/** The secret keys that a server with this environment would use. */
export function readKeys(env: NodeJS.ProcessEnv, dataDir: string): Keys {
  const fallback = env.CRIVO_SECRET_KEY_FALLBACK || undefined;
  if (env.CRIVO_SECRET_KEY) return { key: env.CRIVO_SECRET_KEY, fallback, source: "CRIVO_SECRET_KEY" };
  const source = join(dataDir, KEY_FILE);
  return { key: readLine(source), fallback: fallback ?? readLine(join(dataDir, FALLBACK_FILE)), source };
}

/** Those of these keys that a rotation left in the data folder, each in a file named by its id. */
export function readRetiredKeys(dataDir: string, ids: string[]): string[] {
  const folder = join(dataDir, RETIRED_FOLDER);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => ids.includes(name)).flatMap((name) => readLine(join(folder, name)) ?? []);
}
