import { findPending, readMigrations } from "#platform/database/migrate";
import { type BackupHeader, countRows, readBackup } from "./backup-file.ts";

export type BackupSummary = Pick<BackupHeader, "version" | "release" | "created_at" | "key_ids"> & {
  /** By table. */
  rows: Record<string, number>;
};

export function summarizeBackup(header: BackupHeader, rows: BackupSummary["rows"]): BackupSummary {
  const { version, release, created_at, key_ids } = header;
  return { version, release, created_at, key_ids, rows };
}

/** Reads the whole file, and throws unless it is undamaged and this release can restore it. Needs no database. */
export function inspectBackup(path: string, migrationsDir: string): Promise<BackupSummary> {
  return readBackup(path, async ({ header, readTable, readEnd }) => {
    const rows: Record<string, number> = {};
    for (const { name } of header.tables) {
      let count = 0;
      for await (const chunk of readTable()) count += countRows(chunk);
      rows[name] = count;
    }
    await readEnd();
    // Only now, since damage to the first line could pass for another release.
    findPending(await readMigrations(migrationsDir), header.migrations, "backup");
    return summarizeBackup(header, rows);
  });
}
