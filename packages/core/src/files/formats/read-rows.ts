import { MAX_EXECUTION_BYTES } from "../../executions/execution.ts";
import { parseEmbedded } from "../../messages/fields.ts";
import { exceedsJsonDepth, isJsonObject } from "../../values/json.ts";
import { findShapeIssue } from "../../values/json-shape.ts";
import { phrase } from "../../wording/phrase.ts";
import { toComparable } from "../column-path.ts";
import { decodeText, UnreadableFileError } from "../decode-text.ts";
import { type FileRecord, invalidRecord, type Layout } from "../layout.ts";
import { parseJsonRecord } from "../parse-json-record.ts";
import { readPlain } from "../read-plain.ts";
import type { Source } from "./format.ts";
import { Row, RowError } from "./row.ts";

/** A record as its tool wrote it, alone or in a page of its API. */
export const RAW_LAYOUT: Layout = {
  listKey: "data",
  otherListKeys: ["runs", "examples", "goldens", "executions", "cases", "labels"],
  keyFields: ["id"],
  columns: {},
  keepsHeadings: true,
  maxRecordBytes: MAX_EXECUTION_BYTES,
};

/** Some releases of Langfuse write every cell of a CSV as JSON, so that the first id has quotes of its own. */
const ENCODED_ID = /^.*[\r\n]+"""/;

/** Gives what `translate` makes of each record. It may make nothing of one, or throw a `RowError`. */
export async function* readRows(
  { file, headings, columns = {} }: Source,
  translate: (row: Row, line: number) => unknown,
): AsyncGenerator<FileRecord> {
  const isEncoded = headings?.[0] === "id" && ENCODED_ID.test(new TextDecoder().decode(file.head));
  const types = new Map(Object.entries(isEncoded ? {} : columns).map(([name, type]) => [toComparable(name), type]));
  const layout: Layout = headings
    ? {
        ...RAW_LAYOUT,
        keepsHeadings: false,
        keyFields: headings.slice(0, 5),
        columns: Object.fromEntries(headings.map((name) => [name, types.get(toComparable(name)) ?? "text"])),
      }
    : RAW_LAYOUT;
  for await (const record of readPlain(file, layout)) {
    if (!record.ok) yield record;
    else if (!isJsonObject(record.value))
      yield invalidRecord(record.line, phrase("issue.type", { expected: "object" }));
    else if (exceedsJsonDepth(record.value)) yield invalidRecord(record.line, phrase("issue.nested"));
    else
      yield* attempt(record.line, () =>
        translate(new Row(isEncoded ? decodeCells(record.value) : record.value), record.line),
      );
  }
}

function decodeCells(cells: unknown): unknown {
  return Object.fromEntries(Object.entries(Object(cells)).map(([key, cell]) => [key, parseEmbedded(cell)]));
}

/** The record that `make` gives, if any, or the issue that it throws. */
export function attempt(line: number, make: () => unknown, file?: string): FileRecord[] {
  try {
    const value = make();
    return value === undefined ? [] : [{ ok: true, line, value, file }];
  } catch (error) {
    if (!(error instanceof RowError)) throw error;
    return [{ ok: false, line, issues: [error.issue], file }];
  }
}

/** For a reader that keeps what it reads. */
export function held(source: Source): Source {
  return { ...source, file: { ...source.file, bytes: source.translation.hold(source.file.bytes) } };
}

export async function readBytes(source: Source): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of held(source).file.bytes) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/** A file that is one JSON object. */
export async function readDocument(source: Source): Promise<Row> {
  let text = "";
  for await (const chunk of decodeText(held(source).file.bytes)) text += chunk;
  return parseDocument(text);
}

/** Python writes `NaN` for a score that was not given, which JSON lacks. */
export function parseDocument(text: string): Row {
  const parsed = findShapeIssue(text) ? text : parseEmbedded(text, 400);
  if (typeof parsed !== "string") return new Row(parsed);
  const record = parseJsonRecord(text, 1);
  const cause = record.ok ? undefined : record.issues[0]?.message;
  throw new UnreadableFileError(cause ? phrase("verbatim", { text: cause }) : phrase("issue.nested"), record.line);
}
