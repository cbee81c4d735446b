// A backup is gzipped UTF-8 text: a line of JSON that describes it, then each table that the line lists, as the rows
// of PostgreSQL's COPY text format closed by the line `\.`. gzip's checksum and length reveal damage.
import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { z } from "zod";
import { appliedMigrationSchema } from "#platform/database/migrate";
import { ServiceError, serviceError } from "#platform/errors";
import { tableSchema } from "./catalogue.ts";

export const BACKUP_FORMAT = { format: "crivo-backup", version: 1 } as const;
export const END_OF_TABLE = "\\.\n";

const MAX_HEADER_BYTES = 16 * 2 ** 20;
const NEWLINE = 0x0a;

const formatSchema = z.object({ format: z.literal(BACKUP_FORMAT.format), version: z.int() });
const headerSchema = formatSchema.extend({
  release: z.string(),
  created_at: z.iso.datetime(),
  migrations: z.array(appliedMigrationSchema).min(1),
  /** The secret keys under which its secrets are encrypted. */
  key_ids: z.array(z.string()),
  sequences: z.record(z.string(), z.string().regex(/^-?\d+$/)),
  tables: z.array(tableSchema),
});
export type BackupHeader = z.output<typeof headerSchema>;

export type BackupReader = {
  header: BackupHeader;
  /** The next table's rows, many to a buffer. */
  readTable(): AsyncGenerator<Buffer>;
  /** Throws unless the file ends here, undamaged. */
  readEnd(): Promise<void>;
};

/** Reads in constant memory, but for the longest row. */
export async function readBackup<T>(path: string, read: (reader: BackupReader) => Promise<T>): Promise<T> {
  const text = pipeline(createReadStream(path), createGunzip({ chunkSize: 2 ** 18 }), () => {});
  const chunks: AsyncIterator<Buffer, undefined> = text[Symbol.asyncIterator]();
  let unread: Buffer | undefined;

  async function nextChunk(): Promise<Buffer | undefined> {
    const chunk = unread?.length ? unread : (await chunks.next().catch(explainZlibError)).value;
    unread = undefined;
    return chunk;
  }

  /** One whole line or more. Undefined if the file ends, or `limit` bytes pass, before a line does. */
  async function nextLines(limit = Number.POSITIVE_INFINITY): Promise<Buffer | undefined> {
    const parts: Buffer[] = [];
    for (let size = 0; size <= limit; ) {
      const chunk = await nextChunk();
      if (!chunk) break;
      const end = chunk.lastIndexOf(NEWLINE) + 1;
      if (end > 0) {
        unread = chunk.subarray(end);
        return Buffer.concat([...parts, chunk.subarray(0, end)]);
      }
      parts.push(chunk);
      size += chunk.length;
    }
    return undefined;
  }

  function putBack(lines: Buffer): void {
    unread = unread ? Buffer.concat([lines, unread]) : lines;
  }

  async function* readTable(): AsyncGenerator<Buffer> {
    for (;;) {
      const lines = await nextLines();
      if (!lines) throw serviceError("damaged_backup", { damage: "cut_short" });
      // COPY doubles a value's backslashes, so no row looks like the closing line.
      const isOver = lines.toString("latin1", 0, END_OF_TABLE.length) === END_OF_TABLE;
      const end = isOver ? 0 : lines.indexOf(`\n${END_OF_TABLE}`) + 1 || lines.length;
      putBack(lines.subarray(isOver ? END_OF_TABLE.length : end));
      if (isOver) return;
      yield lines.subarray(0, end);
    }
  }

  async function readEnd(): Promise<void> {
    if (await nextChunk()) throw serviceError("damaged_backup", { damage: "too_long" });
  }

  try {
    const lines = await nextLines(MAX_HEADER_BYTES);
    if (!lines) throw serviceError("not_a_backup");
    const end = lines.indexOf(NEWLINE) + 1;
    putBack(lines.subarray(end));
    return await read({ header: parseHeader(lines.toString("utf8", 0, end)), readTable, readEnd });
  } finally {
    text.destroy();
  }
}

export function countRows(rows: Buffer): number {
  let count = 0;
  for (let at = rows.indexOf(NEWLINE); at >= 0; at = rows.indexOf(NEWLINE, at + 1)) count++;
  return count;
}

function explainZlibError(error: NodeJS.ErrnoException): never {
  if (!error.code?.startsWith("Z_")) throw error;
  if (error.message === "incorrect header check") throw serviceError("not_a_backup");
  throw error.code === "Z_BUF_ERROR"
    ? serviceError("damaged_backup", { damage: "cut_short" })
    : serviceError("damaged_backup.gzip", { error: error.message });
}

function parseHeader(line: string): BackupHeader {
  if (!line.startsWith(`{"format":"${BACKUP_FORMAT.format}"`)) throw serviceError("not_a_backup");
  try {
    const given: unknown = JSON.parse(line);
    const { version } = formatSchema.parse(given);
    if (version <= BACKUP_FORMAT.version) return headerSchema.parse(given);
    throw serviceError("newer_release.backup", { format: version });
  } catch (error) {
    throw error instanceof ServiceError ? error : serviceError("damaged_backup", { damage: "header" });
  }
}
