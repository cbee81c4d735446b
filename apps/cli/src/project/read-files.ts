import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Layout } from "@crivo/core/files/layout";
import { readRecords } from "@crivo/core/files/read-records";
import type { Checked } from "@crivo/core/values/issues";
import { CliError, describeFileError, type PlacedIssue } from "../terminal/cli-error.ts";

const MAX_ISSUES = 20;
const RECORD_FILES = /\.(jsonl?|ndjson|[ct]sv)$/i;

export type Place = { file: string; line: number };

export const describePlace = ({ file, line }: Place): string => `${file}:${line}`;

/** A folder stands for the matching files directly in it, less hidden ones and Excel's locks. */
export async function listFiles(path: string, wanted: RegExp = RECORD_FILES): Promise<string[]> {
  if (!(await stat(path).catch(() => undefined))?.isDirectory()) return [path];
  const entries = await readdir(path, { withFileTypes: true });
  const files = entries.filter((entry) => !entry.isDirectory() && wanted.test(entry.name) && !/^[.~]/.test(entry.name));
  return files.map(({ name }) => join(path, name)).sort();
}

type Reader<Item> = {
  layout: Layout;
  read(raw: unknown): Checked<Item> | Promise<Checked<Item>>;
  /** Keeps what it needs of the record, or says why the record is refused. */
  take(item: Item, place: Place): string | undefined;
};

/** Streams every record of these files and folders, and then throws if any was faulty, naming each by file and line. */
export async function readFiles<Item>(paths: readonly string[], { layout, read, take }: Reader<Item>): Promise<void> {
  const issues: PlacedIssue[] = [];
  for (const file of (await Promise.all(paths.map((path) => listFiles(path)))).flat()) {
    try {
      for await (const record of readRecords(file === "-" ? process.stdin : createReadStream(file), file, layout)) {
        const { line } = record;
        const checked = record.ok ? await read(record.value) : record;
        const message = checked.ok ? take(checked.value, { file, line: line ?? 1 }) : undefined;
        if (message) issues.push({ file, line, message });
        if (!checked.ok) issues.push(...checked.issues.map((issue) => ({ file, line, ...issue })));
        if (issues.length > MAX_ISSUES) break;
      }
    } catch (error) {
      issues.push({ file, message: describeFileError(error) });
    }
  }
  if (issues.length === 0) return;
  const more = issues.length > MAX_ISSUES ? ` These are the first ${MAX_ISSUES} faults.` : "";
  const message = `The ${layout.listKey} in ${paths.join(", ")} can't be used.${more}`;
  throw new CliError("invalid_file", message, issues.slice(0, MAX_ISSUES));
}
