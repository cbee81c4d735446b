import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Layout } from "@crivo/core/files/layout";
import { readRecords } from "@crivo/core/files/read-records";
import { type Reading, withReading } from "@crivo/core/files/reading";
import type { Checked } from "@crivo/core/values/issues";
import { CliError, describeFileError, type PlacedIssue } from "../terminal/cli-error.ts";
import { listSources, type Source } from "./list-sources.ts";

const MAX_ISSUES = 20;

export type Place = { file: string; line: number };

export const describePlace = ({ file, line }: Place): string => `${file}:${line}`;

/** A folder stands for the matching files directly in it, less hidden ones and Excel's locks. */
export async function listFiles(path: string, wanted: RegExp): Promise<string[]> {
  if (!(await stat(path).catch(() => undefined))?.isDirectory()) return [path];
  const entries = await readdir(path, { withFileTypes: true });
  const files = entries.filter((entry) => !entry.isDirectory() && wanted.test(entry.name) && !/^[.~]/.test(entry.name));
  return files.map(({ name }) => join(path, name)).sort();
}

type Reader<Item> = {
  layout: Layout;
  /** For one file that the user describes by flags. Otherwise a `mapping.yaml` beside each file does. */
  reading?: Reading;
  read(raw: unknown): Checked<Item> | Promise<Checked<Item>>;
  /** Keeps what it needs of the record, or says why the record is refused. */
  take(item: Item, place: Place): string | undefined;
};

/** Streams every record of these files and folders, and then throws if any was faulty, naming each by file and line. */
export async function readFiles<Item>(paths: readonly string[], reader: Reader<Item>): Promise<void> {
  const { layout, reading: given, read, take } = reader;
  const list = (path: string): Source[] | Promise<Source[]> =>
    given ? [{ file: path, reading: given }] : listSources(path, layout.listKey === "cases");
  const issues: PlacedIssue[] = [];
  for (const { file, reading } of (await Promise.all(paths.map(list))).flat()) {
    try {
      const bytes = file === "-" ? process.stdin : createReadStream(file);
      for await (const record of readRecords(bytes, file, withReading(layout, reading))) {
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
