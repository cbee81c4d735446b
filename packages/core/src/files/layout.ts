import { type Checked, type Issue, issueOf } from "../values/issues.ts";
import { type Phrase, phrase } from "../wording/phrase.ts";
import type { Translation } from "./formats/translation.ts";

/** How a CSV cell is read. JSON has types of its own and needs none of this. */
export type CellType =
  /** Exactly as written. Columns that a layout does not name are text. */
  | "text"
  /** An id or a label: text without the spaces around it. */
  | "name"
  /** As a name, but an empty cell is null, which tells it from a column that is not there. */
  | "name_or_null"
  | "number"
  /** As a number, but kept as a decimal string. */
  | "money"
  | "boolean"
  | "time"
  | "json"
  /** JSON, which may also be spread over columns such as `metadata.region`. */
  | "object"
  /** A JSON list, or names between commas, semicolons or bars. */
  | "names"
  /** As names, but one that could be several is refused: a tool that is misnamed would never match a call. */
  | "tools"
  /** A JSON object or list if the cell holds one, otherwise text. */
  | "text_or_json";

export type RecordKind = "executions" | "runs" | "cases" | "labels";

export type OwnIds = {
  /** A record without an id needs one of these. */
  contentFields: readonly string[];
  /** What the id is a digest of. Undefined for a record that gets its id later. */
  identify(record: Record<string, unknown>): unknown;
  /** Whether equal records are several, and not a mistake. */
  allowsEqual: boolean;
};

/** What the reader must know of one kind of record. */
export type Layout = {
  /** What other tools' files are translated to. Left out, as when the user maps columns, no file is translated. */
  kind?: RecordKind;
  /** The key under which a JSON object may hold the list, as in `{"executions": [...]}`. */
  listKey: string;
  otherListKeys?: readonly string[];
  /** Fields that every record has. They tell a CSV's header from titles above it, and a record from a wrapper. */
  keyFields: readonly string[];
  /** For a key field, another that a record may have in its place. */
  standIns?: Readonly<Record<string, string>>;
  /** Key fields for which the caller has a value, so that a CSV may lack their columns. */
  defaultedFields?: readonly string[];
  /** Whether the user names the key fields, and so is told the real columns when one is missing. */
  areKeyFieldsChosen?: boolean;
  /** By snake_case name; a header matches in any letter case and with any spacing. */
  columns: Readonly<Record<string, CellType>>;
  /** Fields of any JSON that a row may give either whole or by members, in columns such as `expected_outcome.output`. */
  spreadFields?: readonly string[];
  /** Whether a CSV may be an export, whose cells and headings have the escapes of `escapes.ts`. */
  hasEscapes?: boolean;
  maxRecordBytes: number;
  /** How a file without ids gets them. Left out, it gets none. */
  ownIds?: OwnIds;
  /** A record with what the name of its workbook's sheet says of it. */
  ofSheet?: (record: Record<string, unknown>, sheet: string) => Checked<unknown>;
  /** These three are the user's `Reading`. */
  map?: Readonly<Record<string, string>>;
  sheet?: string;
  timeZone?: string;
  /** What the user chose for other tools' files, and what was found in them. */
  translation?: Translation;
  /** For showing a file's columns: records are as written, and a row has its cells' text under its headings. */
  keepsHeadings?: boolean;
  /** For a preview, which need not wait for the rest of a workbook. */
  maxSheetRows?: number;
  /** Is told a workbook's sheets. */
  onSheets?: (names: string[]) => void;
};

/** A record with the line on which it starts, or why it could not be read. No line means the file as a whole. */
export type FileRecord =
  | {
      ok: true;
      line: number;
      value: unknown;
      /** Which of the file's JSON lists it is an item of, if any. */
      list?: number;
      hasDerivedId?: true;
      /** Where it began, if it was joined from several files. */
      file?: string;
    }
  | { ok: false; line?: number; issues: Issue[]; file?: string };

export function invalidRecord(line: number | undefined, message: Phrase): FileRecord {
  return { ok: false, line, issues: [issueOf("", message)] };
}

export function describeOversize({ maxRecordBytes }: Layout): Phrase {
  return phrase("file.oversize", { mib: maxRecordBytes / 2 ** 20 });
}

export function isListKey(key: string | undefined, { listKey, otherListKeys = [] }: Layout): boolean {
  return key !== undefined && (key === listKey || otherListKeys.includes(key));
}

export function hasKeyField(record: object, field: string, { standIns }: Layout): boolean {
  return field in record || (standIns?.[field] ?? field) in record;
}
