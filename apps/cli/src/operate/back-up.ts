import { once } from "node:events";
import { createWriteStream, rmSync, statSync } from "node:fs";
import type { BackupSummary } from "@crivo/services/operate/backup/inspect-backup";
import { writeBackup } from "@crivo/services/operate/backup/write-backup";
import manifest from "../../package.json" with { type: "json" };
import { renameDurably } from "../machine/stored-secret.ts";
import { projectPaths } from "../serve/project-paths.ts";
import { CliError } from "../terminal/cli-error.ts";
import { withDatabase } from "./reach-database.ts";

export type BackupFile = BackupSummary & { file: string; bytes: number };

/** The file gets its name only once it is whole and on disk. */
export async function backUp(env: NodeJS.ProcessEnv, file: string, options: { force?: boolean }): Promise<BackupFile> {
  const existing = statSync(file, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) throw new CliError("unwritable_file", `${file} is not a file. Name a file.`);
  if (existing && !options.force) throw new CliError("file_exists", `${file} exists already. --force replaces it.`);

  const partial = `${file}.${process.pid}.partial`;
  const removePartial = (): void => rmSync(partial, { force: true });
  const output = createWriteStream(partial, { mode: 0o600, flush: true });
  await once(output, "open").catch(({ code }) => {
    throw new CliError("unwritable_file", `${file} can't be written (${code}). Check its folder.`);
  });
  process.once("exit", removePartial);
  try {
    const source = { migrationsDir: projectPaths.migrations, release: manifest.version };
    const summary = await withDatabase(env, (databaseUrl) => writeBackup({ ...source, databaseUrl }, output));
    renameDurably(partial, file);
    return { file, bytes: statSync(file).size, ...summary };
  } finally {
    output.destroy();
    removePartial();
    process.off("exit", removePartial);
  }
}
