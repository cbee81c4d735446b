import { join } from "node:path";
import { readLine } from "../serve/stored-secret.ts";

export const KEY_FILE = "secret-key";
export const FALLBACK_FILE = "secret-key-fallback";

export type Keys = {
  /** Undefined until the data folder has one. */
  key: string | undefined;
  fallback: string | undefined;
  /** The variable or the file that holds the key. */
  source: string;
};

/** The secret keys that a server with this environment would use. */
export function readKeys(env: NodeJS.ProcessEnv, dataDir: string): Keys {
  const fallback = env.CRIVO_SECRET_KEY_FALLBACK || undefined;
  if (env.CRIVO_SECRET_KEY) return { key: env.CRIVO_SECRET_KEY, fallback, source: "CRIVO_SECRET_KEY" };
  const source = join(dataDir, KEY_FILE);
  return { key: readLine(source), fallback: fallback ?? readLine(join(dataDir, FALLBACK_FILE)), source };
}
