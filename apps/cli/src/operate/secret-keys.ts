import { join } from "node:path";
import type { Keys } from "@crivo/services/doctor/check-secret-key";
import { readLine } from "../serve/stored-secret.ts";

export const KEY_FILE = "secret-key";
export const FALLBACK_FILE = "secret-key-fallback";

/** The secret keys that a server with this environment would use. */
export function readKeys(env: NodeJS.ProcessEnv, dataDir: string): Keys {
  const fallback = env.CRIVO_SECRET_KEY_FALLBACK || undefined;
  if (env.CRIVO_SECRET_KEY) return { key: env.CRIVO_SECRET_KEY, fallback, source: "CRIVO_SECRET_KEY" };
  const source = join(dataDir, KEY_FILE);
  return { key: readLine(source), fallback: fallback ?? readLine(join(dataDir, FALLBACK_FILE)), source };
}
