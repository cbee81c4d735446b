import { readFileSync, statSync } from "node:fs";
import { inspectBackup } from "@crivo/services/operate/backup/inspect-backup";
import { type Restored, restoreBackup } from "@crivo/services/operate/backup/restore-backup";
import { createSecretBox, idOfKey } from "@crivo/services/platform/secrets/secret-box";
import { generateSecret, writePrivateFile } from "../machine/stored-secret.ts";
import { projectPaths } from "../serve/project-paths.ts";
import { readKeys, readRetiredKeys } from "../serve/secret-keys.ts";
import { CliError, describeFileError } from "../terminal/cli-error.ts";
import type { BackupFile } from "./back-up.ts";
import { dataDirOf, withDatabase, withStoppedCrivo } from "./reach-database.ts";

export type RestoreOptions = { secretKeyFile?: string[]; lostKey?: boolean; check?: boolean };

/** Whatever can be refused from the file and the keys alone is refused before the target is touched. */
export async function restore(
  env: NodeJS.ProcessEnv,
  file: string,
  options: RestoreOptions,
): Promise<BackupFile & { restored: Restored | null }> {
  const own = readKeys(env, dataDirOf(env));
  const given = (options.secretKeyFile ?? []).map(readKeyFile);
  const summary = await inspectBackup(file, projectPaths.migrations).catch((error) => {
    throw "syscall" in error ? new CliError("unreadable_file", `${file}: ${describeFileError(error)}`) : error;
  });
  const retired = readRetiredKeys(dataDirOf(env), summary.key_ids);
  const keys = [own.key, ...given, own.fallback, ...retired].filter((key) => key !== undefined);
  const backup = { file, bytes: statSync(file).size, ...summary };
  if (!options.lostKey) refuseWrongKeys(summary.key_ids, keys.map(idOfKey));
  if (options.check) return { ...backup, restored: null };

  const [key = generateSecret(), ...others] = keys;
  const reach = env.DATABASE_URL && env.CRIVO_SECRET_KEY ? withDatabase : withStoppedCrivo;
  const restored = await reach(env, (databaseUrl) =>
    restoreBackup(file, {
      databaseUrl,
      migrationsDir: projectPaths.migrations,
      secrets: createSecretBox(key, others),
      beforeCommit: () => void (own.key === undefined && writePrivateFile(own.source, key)),
    }),
  );
  return { ...backup, restored };
}

function readKeyFile(path: string): string {
  try {
    const key = readFileSync(path, "utf8").trim();
    if (/^[^\n\0]{32,}$/.test(key)) return key;
  } catch (error) {
    throw new CliError("unreadable_file", `${path}: ${describeFileError(error)}`);
  }
  throw new CliError("wrong_secret_key", `${path} is not a secret key, which is one line of 32 characters or more.`);
}

function refuseWrongKeys(needed: string[], atHand: string[]): void {
  const missing = needed.filter((id) => !atHand.includes(id));
  if (missing.length === 0) return;
  const found = atHand.length > 0 ? `the keys at hand are ${[...new Set(atHand)].join(", ")}` : "no key was given";
  throw new CliError(
    "wrong_secret_key",
    `The backup's secrets need the secret key with the id ${missing.join(" and ")}, but ${found}. ` +
      "Name its file with --secret-key-file, or set CRIVO_SECRET_KEY. If it is gone for good, --lost-key restores all else.",
  );
}
