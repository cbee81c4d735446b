import { parse } from "csv-parse/sync";
import { phrase } from "../wording/phrase.ts";
import { splitPath, toComparable } from "./column-path.ts";
import { UnreadableFileError } from "./decode-text.ts";
import { readExact } from "./escapes.ts";
import type { CellType, Layout } from "./layout.ts";
import { findLacking, nameColumns, targetsOf } from "./map-record.ts";

const DELIMITERS = [",", ";", "\t", "|"];
const MAX_TITLE_LINES = 20;

/** `member` is set for a column such as `metadata.region`. A column without a heading has the field "". */
export type Column = { name: string; field: string; member?: string; type: CellType };

/** A file typed as `id, agent` is padded: the space after each separator is not part of the cell. */
export type Header = { line: number; delimiter: string; isPadded: boolean };

type Candidate = { line: number; cells: string[] };

/** The first line that names the layout's key fields, which passes over titles, comments and Excel's `sep=;`. */
export function findHeader(head: string, layout: Layout): Header | undefined {
  const lines = head.split("\n").map((text, index) => ({ text, line: index + 1 }));
  const filled = lines.filter(({ text }) => /[^\s,;|"]/.test(text)).slice(0, MAX_TITLE_LINES);
  const candidates = filled.flatMap(({ text, line }) =>
    DELIMITERS.map((delimiter) => ({ line, delimiter, cells: splitLine(text, delimiter) })),
  );
  const best = chooseHeader(candidates, layout, () => guessHeader(sampleRows(head)));
  if (!best) return undefined;
  const { line, delimiter } = best;
  return { line, delimiter, isPadded: delimiter !== "\t" && Boolean(lines[line - 1]?.text.includes(`${delimiter} `)) };
}

/** The same for a sheet's rows. */
export function findHeaderRow(rows: readonly Candidate[], layout: Layout): Candidate | undefined {
  const candidates = rows.filter((row) => countFilled(row) > 0).slice(0, MAX_TITLE_LINES);
  return chooseHeader(candidates, layout, () => guessHeader(candidates));
}

function chooseHeader<Row extends Candidate>(
  rows: Row[],
  layout: Layout,
  guess: () => Row | undefined,
): Row | undefined {
  const paths = targetsOf(layout).flatMap(({ path }) => path || []);
  const keyFields = layout.keyFields.filter((field) => !(field in (layout.map ?? {}))).map(toComparable);
  const known = new Set(Object.keys(layout.columns).map(toComparable));
  const ranked = rows.map((row) => {
    const headings = row.cells.map((cell) => cell.trim());
    const names = headings.map(toComparable);
    const absent = paths.filter((path) => !splitPath(path, headings));
    const missing = absent.length + keyFields.filter((field) => !names.includes(field)).length;
    // Where the key fields don't settle it, as in a file without ids, the other fields do.
    return { row, headings, absent, missing, hits: missing ? names.filter((name) => known.has(name)).length : 0 };
  });
  const [best] = ranked.sort(
    (a, b) =>
      a.missing - b.missing || b.hits - a.hits || a.row.line - b.row.line || b.row.cells.length - a.row.cells.length,
  );
  if (!best) return undefined;
  const lacking = findLacking(best.headings, layout);
  if (best.absent.length + lacking.length === 0) return best.row;

  const isBlind = best.hits === 0 && best.missing === paths.length + keyFields.length;
  const likely = (isBlind && guess()) || best.row;
  if (layout.keepsHeadings) return likely;
  const names = best.absent.length > 0 ? best.absent : lacking;
  const may_map = best.absent.length === 0 && !layout.areKeyFieldsChosen;
  const may_derive = may_map && layout.ownIds !== undefined && lacking.includes("id");
  const params = { names, columns: nameColumns(likely.cells), may_map, may_derive };
  throw new UnreadableFileError(phrase("csv.no_column", params), likely.line);
}

const countFilled = ({ cells }: Candidate): number => cells.filter((cell) => cell.trim()).length;

/** Of a table whose headings say nothing: the first row that is about as full as any. */
function guessHeader<Row extends Candidate>(rows: readonly Row[]): Row | undefined {
  const most = Math.max(...rows.map(countFilled));
  return rows.find((row) => countFilled(row) >= (most * 2) / 3);
}

/** The first rows of the most common shape, by whichever separator gives the most of one width. */
function sampleRows(head: string): (Candidate & { delimiter: string })[] {
  const shapes = DELIMITERS.flatMap((delimiter) => {
    const rows: (Candidate & { delimiter: string })[] = [];
    let line = 1;
    const on_record = (cells: string[], { lines }: { lines: number }): null => {
      if (cells.length > 1 && rows.length < 2 * MAX_TITLE_LINES) rows.push({ line, cells, delimiter });
      line = lines + 1;
      return null;
    };
    parse(head, { delimiter, relax_quotes: true, relax_column_count: true, skip_records_with_error: true, on_record });
    return [...Map.groupBy(rows, ({ cells }) => cells.length)];
  });
  return shapes.sort(([a, some], [b, others]) => others.length - some.length || b - a)[0]?.[1] ?? [];
}

function splitLine(text: string, delimiter: string): string[] {
  return parse(text, { delimiter, relax_quotes: true, skip_records_with_error: true })[0] ?? [];
}

/** A column that `isSetAside` has no field, whatever its heading. */
export function readColumns(
  headings: string[],
  line: number,
  layout: Layout,
  isSetAside: (heading: string) => boolean = () => false,
): Column[] {
  const known = new Map(Object.entries(layout.columns).map(([name, type]) => [toComparable(name), { name, type }]));
  const columns = headings.map((heading): Column => {
    if (isSetAside(heading)) return { name: JSON.stringify(heading), field: "", type: "text" };
    const exact = layout.hasEscapes && readExact(heading);
    if (typeof exact === "string") return { name: exact, field: exact, type: "text" };
    const [, prefix = "", suffix = ""] = /^([^.]*)\.(.+)$/.exec(heading.trim()) ?? [];
    const parent = known.get(toComparable(prefix));
    const { name, type } = known.get(toComparable(heading)) ?? { name: toFieldName(heading), type: "text" };
    // The mapping gives this field another column, so this one is only kept.
    if (layout.map && Object.hasOwn(layout.map, name))
      return { name: `original_${name}`, field: `original_${name}`, type: "text" };
    if (parent && layout.spreadFields?.includes(parent.name)) {
      // A member that the layout does not name keeps its letter case, which the user's agent may rely on.
      const member = type === "text" ? suffix.trim() : name.slice(parent.name.length + 1);
      return {
        name: `${parent.name}.${member}`,
        field: parent.name,
        member,
        type: type === "text" ? "text_or_json" : type,
      };
    }
    if (parent?.type !== "object") return { name, field: name, type };
    const member = type === "text" ? toFieldName(suffix) : name.slice(parent.name.length + 1);
    return { name: `${parent.name}.${member}`, field: parent.name, member, type };
  });

  const names = new Set<string>();
  for (const { name } of columns) {
    if (name && names.has(name) && !layout.keepsHeadings)
      throw new UnreadableFileError(phrase("csv.column_twice", { name: name.replace(/^"|"$/g, "") }), line);
    names.add(name);
  }
  const spread = columns.find(
    ({ field, member }) => member && names.has(field) && !layout.spreadFields?.includes(field),
  );
  if (spread)
    throw new UnreadableFileError(phrase("csv.whole_and_member", { field: spread.field, name: spread.name }), line);
  return columns;
}

function toFieldName(heading: string): string {
  return heading.trim().toLowerCase().replace(/\s+/g, "_");
}
