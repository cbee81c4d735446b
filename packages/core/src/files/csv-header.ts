import { parse } from "csv-parse/sync";
import { phrase } from "../wording/phrase.ts";
import { UnreadableFileError } from "./decode-text.ts";
import { readExact } from "./escapes.ts";
import type { CellType, Layout } from "./layout.ts";

const DELIMITERS = [",", ";", "\t", "|"];
const MAX_TITLE_LINES = 20;

/** `member` is set for a column such as `metadata.region`. A column without a heading has the field "". */
export type Column = { name: string; field: string; member?: string; type: CellType };

/** A file typed as `id, agent` is padded: the space after each separator is not part of the cell. */
export type Header = { line: number; delimiter: string; isPadded: boolean };

/** The first line that names the layout's key fields, which passes over titles, comments and Excel's `sep=;`. */
export function findHeader(head: string, layout: Layout): Header | undefined {
  const { keyFields, defaultedFields = [] } = layout;
  const lines = head.split("\n").map((text, index) => ({ text, line: index + 1 }));
  const filled = lines.filter(({ text }) => /[^\s,;|"]/.test(text)).slice(0, MAX_TITLE_LINES);
  const candidates = filled.flatMap(({ text, line }) =>
    DELIMITERS.map((delimiter) => {
      const headings = splitLine(text, delimiter).map(toComparable);
      const missing = keyFields.filter((field) => !headings.includes(toComparable(field)));
      const isPadded = delimiter !== "\t" && text.includes(`${delimiter} `);
      return { line, delimiter, isPadded, missing, text, width: headings.length };
    }),
  );
  const [best] = candidates.sort((a, b) => a.missing.length - b.missing.length || a.line - b.line || b.width - a.width);
  const lacking = best?.missing.filter((field) => !defaultedFields.includes(field));
  if (!best || !lacking?.length) return best;
  const columns = layout.areKeyFieldsChosen ? splitLine(best.text, best.delimiter).filter(Boolean).slice(0, 50) : null;
  throw new UnreadableFileError(phrase("csv.no_column", { names: lacking, columns }), best.line);
}

function splitLine(text: string, delimiter: string): string[] {
  return parse(text, { delimiter, relax_quotes: true, skip_records_with_error: true })[0] ?? [];
}

export function readColumns(headings: string[], line: number, layout: Layout): Column[] {
  const known = new Map(Object.entries(layout.columns).map(([name, type]) => [toComparable(name), { name, type }]));
  const columns = headings.map((heading): Column => {
    const exact = layout.hasEscapes && readExact(heading);
    if (typeof exact === "string") return { name: exact, field: exact, type: "text" };
    const [, prefix = "", suffix = ""] = /^([^.]*)\.(.+)$/.exec(heading.trim()) ?? [];
    const parent = known.get(toComparable(prefix));
    const { name, type } = known.get(toComparable(heading)) ?? { name: toFieldName(heading), type: "text" };
    if (parent && layout.spreadFields?.includes(parent.name)) {
      // A member that the layout does not name keeps its letter case, which the user's agent may rely on.
      const member = type === "text" ? suffix.trim() : name.slice(parent.name.length + 1);
      return { name: `${parent.name}.${member}`, field: parent.name, member, type: "text_or_json" };
    }
    if (parent?.type !== "object") return { name, field: name, type };
    const member = type === "text" ? toFieldName(suffix) : name.slice(parent.name.length + 1);
    return { name: `${parent.name}.${member}`, field: parent.name, member, type };
  });

  const names = new Set<string>();
  for (const { name } of columns) {
    if (name && names.has(name)) throw new UnreadableFileError(phrase("csv.column_twice", { name }), line);
    names.add(name);
  }
  const spread = columns.find(
    ({ field, member }) => member && names.has(field) && !layout.spreadFields?.includes(field),
  );
  if (spread)
    throw new UnreadableFileError(phrase("csv.whole_and_member", { field: spread.field, name: spread.name }), line);
  return columns;
}

/** "Latency (ms)", "latencyMs" and "LATENCY_MS" are one name. */
export function toComparable(heading: string): string {
  return heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

function toFieldName(heading: string): string {
  return heading.trim().toLowerCase().replace(/\s+/g, "_");
}
