import type { Checked, Issue } from "../values/issues.ts";
import { isJsonObject, toText } from "../values/json.ts";
import { unfold } from "./column-path.ts";
import { UnreadableFileError } from "./decode-text.ts";
import { translate } from "./formats/registry.ts";
import { Translation } from "./formats/translation.ts";
import type { Layout } from "./layout.ts";
import { type OpenFile, openFile } from "./open-file.ts";
import { isSpreadsheet } from "./open-workbook.ts";
import { isCsv } from "./read-plain.ts";
import { readRecords } from "./read-records.ts";
import type { Mapping } from "./reading.ts";
import { fieldNamedBy, suggestMapping } from "./suggest-mapping.ts";
import { MAX_PREVIEW_BYTES } from "./upload.ts";

export const PREVIEW_RECORDS = 5;
const MAX_COLUMNS = 200;
const MAX_PATH_DEPTH = 3;
const SAMPLES = 3;
const SAMPLE_CHARS = 80;

export type FileColumn = {
  /** As a mapping names it. */
  name: string;
  samples: string[];
  /** The field that it fills by its own name. */
  field: string | null;
};

export type Preview<Value = unknown> = {
  /** Set if another tool wrote the file. */
  format?: string;
  sheets: string[];
  columns: FileColumn[];
  /** What a column may be mapped to. */
  fields: string[];
  suggested: Mapping;
  records: { line: number; value: Value }[];
  issues: (Issue & { line?: number })[];
};

/** The importer's own reader, so that what is shown is what it would store. */
type Read<Value> = (bytes: AsyncIterable<Uint8Array>) => AsyncIterable<Checked<Value> & { line?: number }>;

/** A file's columns, and its first records as `read` gives them. Only the start of a large file is looked at. */
export async function previewFile<Value>(
  source: AsyncIterable<Uint8Array>,
  fileName: string,
  layout: Layout,
  read: Read<Value>,
): Promise<Preview<Value>> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of source) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_PREVIEW_BYTES) break;
  }
  async function* bytes(): AsyncGenerator<Uint8Array> {
    yield* chunks;
  }

  let sheets: string[] = [];
  const asWritten = { ...layout, kind: undefined, map: undefined, keepsHeadings: true };
  const rows = await takeFirst(
    readRecords(bytes(), fileName, { ...asWritten, onSheets: (names) => (sheets = names) }),
    20,
  );
  const file = await openFile(bytes(), fileName);
  const isTable = isSpreadsheet(file) || isCsv(new TextDecoder().decode(file.head).trimStart(), fileName);
  const samples = listColumns(
    rows.flatMap((row) => (row.ok ? [row.value] : [])),
    layout,
  );
  const columns = [...samples].map(([name, texts]) => ({
    name,
    samples: [...texts],
    field: fieldNamedBy(name, layout, isTable) ?? null,
  }));

  const first = await takeFirst(read(bytes()), PREVIEW_RECORDS);
  // The record at which a large file was cut is no fault of the file.
  if (size > MAX_PREVIEW_BYTES && first.length > 1 && !first.at(-1)?.ok) first.pop();
  const format = await nameFormat(file, layout);
  // Most of these formats are read whole, so their start alone is not sound. A server refuses them at this size.
  const isCut = size > MAX_PREVIEW_BYTES && format !== undefined && !layout.translation?.options.wholeReads;
  const issues = first.flatMap((one) =>
    one.ok || isCut ? [] : one.issues.slice(0, 10).map((issue) => ({ line: one.line, ...issue })),
  );
  return {
    format,
    sheets,
    columns,
    fields: Object.keys(layout.columns),
    suggested: format && issues.length === 0 ? {} : suggestMapping([...samples.keys()], layout, isTable),
    records: first.flatMap((one) => (one.ok ? { line: one.line ?? 1, value: one.value } : [])),
    issues,
  };
}

async function nameFormat(file: OpenFile, layout: Layout): Promise<string | undefined> {
  const translation = new Translation(layout.translation?.options);
  try {
    await translate(file, layout, translation);
  } catch (error) {
    // It gives another kind of record, which the issues say.
    if (!(error instanceof UnreadableFileError)) throw error;
  }
  return [...translation.formats][0];
}

async function takeFirst<Item>(items: AsyncIterable<Item>, count: number): Promise<Item[]> {
  const taken: Item[] = [];
  for await (const item of items) if (taken.push(item) === count) break;
  return taken;
}

/** By path, a few of the values there. */
function listColumns(records: unknown[], { keyFields }: Layout): Map<string, Set<string>> {
  const columns = new Map<string, Set<string>>();
  function visit(fields: unknown, prefix: string, depth: number): void {
    if (!isJsonObject(fields) || depth === MAX_PATH_DEPTH) return;
    for (const [key, value] of Object.entries(fields)) {
      const path = prefix + key;
      if (!columns.has(path) && (columns.size === MAX_COLUMNS || path.length > 500)) continue;
      const samples = columns.get(path) ?? new Set();
      const text = value === null ? "" : toText(value).trim();
      if (text && samples.size < SAMPLES)
        samples.add(text.length > SAMPLE_CHARS ? `${text.slice(0, SAMPLE_CHARS)}...` : text);
      columns.set(path, samples);
      visit(unfold(value), `${path}.`, depth + 1);
    }
  }
  for (const record of records) visit(record, "", 0);

  // A file that is one object may hold its records in a list of any name.
  const [only, another] = records;
  if (another !== undefined || !isJsonObject(only) || keyFields.every((field) => field in only)) return columns;
  for (const [key, list] of Object.entries(only))
    for (const item of Array.isArray(list) ? list.slice(0, SAMPLES) : []) visit(item, `${key}[].`, 0);
  return columns;
}
