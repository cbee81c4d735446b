import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { rotateSecretKey } from "@crivo/services/operate/key-rotation/rotate-secret-key";
import { requireUpToDate } from "@crivo/services/platform/database/migrate";
import { createSecretBox, idOfKey } from "@crivo/services/platform/secrets/secret-box";
import { generateSecret, writePrivateFile } from "../machine/stored-secret.ts";
import { projectPaths } from "../serve/project-paths.ts";
import { FALLBACK_FILE, KEY_FILE, RETIRED_FOLDER, readKeys } from "../serve/secret-keys.ts";
import { CliError } from "../terminal/cli-error.ts";
import { requireDataDir, withDatabase, withStoppedCrivo } from "./reach-database.ts";

/** `retired_key_file` is null when the keys are in the environment. */
/** The output of `--json`, whose keys stay as released. `resealed` counts the secrets that were encrypted anew. */
export type Rotation = { key_id: string; resealed: number; retired_key_file: string | null };

export async function rotateKey(env: NodeJS.ProcessEnv): Promise<Rotation> {
  const dataDir = requireDataDir(env);
  const { CRIVO_SECRET_KEY: key, CRIVO_SECRET_KEY_FALLBACK: fallback } = env;
  if (!key) return withStoppedCrivo(env, (databaseUrl) => rotateInFolder(dataDir, databaseUrl, fallback));
  if (!fallback || fallback === key) {
    const advice = "First restart every process with the new key there and the old one in CRIVO_SECRET_KEY_FALLBACK.";
    throw new CliError("no_fallback_key", `The key is in CRIVO_SECRET_KEY, which this can't change. ${advice}`);
  }
  return withDatabase(env, async (databaseUrl) => {
    await requireUpToDate(databaseUrl, projectPaths.migrations);
    const resealed = await rotateSecretKey(databaseUrl, createSecretBox(key, [fallback]));
    return { key_id: idOfKey(key), resealed, retired_key_file: null };
  });
}

/** After any step, the folder's two key files open all that is stored, and running this again finishes the job. */
async function rotateInFolder(dataDir: string, databaseUrl: string, another: string | undefined): Promise<Rotation> {
  await requireUpToDate(databaseUrl, projectPaths.migrations);
  const { key, fallback, source } = readKeys({}, dataDir);
  if (!key) throw new CliError("no_secret_key", `There is no ${source}, and CRIVO_SECRET_KEY is not set.`);
  const [oldKey, newKey] = fallback && fallback !== key ? [fallback, key] : [key, generateSecret()];
  const retired = join(dataDir, RETIRED_FOLDER, idOfKey(oldKey));

  const resealed = await rotateSecretKey(databaseUrl, createSecretBox(newKey, [oldKey, another || oldKey]), () => {
    // Earlier backups still need it.
    mkdirSync(join(dataDir, RETIRED_FOLDER), { recursive: true, mode: 0o700 });
    writePrivateFile(retired, oldKey);
    writePrivateFile(join(dataDir, FALLBACK_FILE), oldKey);
    writePrivateFile(join(dataDir, KEY_FILE), newKey);
  });
  rmSync(join(dataDir, FALLBACK_FILE));
  return { key_id: idOfKey(newKey), resealed, retired_key_file: retired };
}
