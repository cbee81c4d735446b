import { type Issue, issueAt, issueOf } from "../values/issues.ts";
import { type Phrase, phrase } from "../wording/phrase.ts";
import { splitPath } from "./column-path.ts";
import { type Column, readColumns } from "./csv-header.ts";
import { deriveIds } from "./derive-ids.ts";
import { type CellType, type FileRecord, invalidRecord, type Layout } from "./layout.ts";
import { mapRecord, type Target, targetsOf, UnusedPaths } from "./map-record.ts";
import { type Cell, readCell, readEscapedCell, shorten } from "./read-cell.ts";
import { type DecimalMark, findDecimalMark } from "./read-decimal.ts";
import { SummaryRows } from "./summary-rows.ts";

export type Row = {
  line: number;
  /** As a person sees them. */
  cells: string[];
  /** By column, a workbook's numbers as plain decimals, whatever their format. */
  numbers?: Map<number, string>;
  /** By column, why a cell has no value. */
  faults?: Map<number, Phrase>;
  /** Why the row as a whole can't be read. */
  issue?: Phrase;
};

type Table = {
  headings: string[];
  /** A mapped column has its heading as its name, and no field. */
  columns: (Column & { isMapped?: true })[];
  targets: Target[];
  mark: DecimalMark;
  unused: UnusedPaths;
};

/** More doubtful rows than this in a run are a part of the table. */
const MAX_FOOT_ROWS = 20;

const isNumeric = (type: CellType | undefined): boolean => type === "number" || type === "money";

/** The records of a CSV file or a sheet. The first row is the header, and the first batch shows how numbers are written. */
export async function* readTable(
  batches: AsyncIterable<Row[]> | Iterable<Row[]>,
  delimiter: string,
  layout: Layout,
): AsyncGenerator<FileRecord> {
  let reader: RowReader | undefined;
  for await (const rows of batches) {
    if (rows.length === 0) continue;
    reader ??= new RowReader(openTable(rows, delimiter, layout), layout);
    for (const row of rows) yield* reader.read(row);
  }
  if (reader) yield* reader.end();
}

function openTable([first, ...rows]: Row[], delimiter: string, layout: Layout): Table {
  const headings = first?.cells.map((cell) => cell.trim()) ?? [];
  const targets = targetsOf(layout);
  const steps = targets.map(({ path }) => splitPath(path, headings));
  const isMapped = (heading: string): boolean =>
    heading !== "" && (layout.keepsHeadings || steps.some((step) => step?.name === heading));
  const columns = readColumns(headings, first?.line ?? 1, layout, isMapped).map((column, index) => {
    const heading = headings[index] ?? "";
    if (!isMapped(heading)) return column;
    const target = targets.find((_, at) => steps[at]?.name === heading && !steps[at].rest);
    return { name: heading, field: "", type: target?.type ?? "text", isMapped: true as const };
  });
  const numberCells = rows.flatMap(({ cells, numbers }) =>
    cells.filter((_, index) => isNumeric(columns[index]?.type) && !numbers?.has(index)),
  );
  const unused = new UnusedPaths(targets.filter((_, at) => steps[at]?.rest));
  return { headings, columns, targets, unused, mark: findDecimalMark(numberCells, delimiter) };
}

class RowReader {
  readonly #table: Table;
  readonly #layout: Layout;
  readonly #summaries: SummaryRows;
  readonly #toRecord: (row: Row) => FileRecord;
  /** Rows that are records only if one follows. */
  readonly #foot: Row[] = [];
  #followsGap = false;
  #hasRows = false;

  constructor(table: Table, layout: Layout) {
    const { ownIds, map = {}, keepsHeadings } = layout;
    const hasIds = "id" in map ? map.id !== "" : table.columns.some(({ field }) => field === "id");
    const giveId = ownIds && !hasIds && !keepsHeadings ? deriveIds(ownIds) : (record: FileRecord) => record;
    this.#table = table;
    this.#layout = layout;
    this.#summaries = new SummaryRows(table.columns.map(({ type }) => type));
    this.#toRecord = (row) => giveId(toRecord(row, table, layout));
  }

  *read(row: Row): Generator<FileRecord> {
    const { cells } = row;
    const { headings } = this.#table;
    const followsGap = this.#followsGap;
    // Dashes right under the header are a rule, or a row of units for columns that have none.
    this.#followsGap = cells.every((cell) => (this.#hasRows ? /^$/ : /^[-–—]*$/).test(cell.trim()));
    // Exports that were joined end to end repeat the header.
    const isHeader = cells.length === headings.length && cells.every((cell, index) => cell.trim() === headings[index]);
    if (this.#followsGap || isHeader) return;
    this.#hasRows = true;

    const kind = row.issue || this.#layout.keepsHeadings ? "record" : this.#summaries.classify(cells, followsGap);
    if (kind === "summary") return;
    if (kind === "doubtful") return yield refuseSummary(row);
    this.#foot.push(row);
    if (kind !== "record" && this.#foot.length <= MAX_FOOT_ROWS) return;
    this.#summaries.resume();
    yield* this.#foot.splice(0).map(this.#toRecord);
  }

  *end(): Generator<FileRecord> {
    yield* this.#foot.map(refuseSummary);
    if (!this.#layout.keepsHeadings) this.#table.unused.refuse();
  }
}

function refuseSummary({ line, cells }: Row): FileRecord {
  return invalidRecord(line, phrase("record.totals", { text: shorten(cells.find((cell) => cell.trim()) ?? "") }));
}

function toRecord(row: Row, { columns, targets, mark, unused }: Table, layout: Layout): FileRecord {
  const { line, cells, numbers, faults } = row;
  if (row.issue) return invalidRecord(line, row.issue);
  const namedWidth = columns.findLastIndex(({ name }) => name) + 1;
  if (cells.length < namedWidth || cells.length > columns.length) {
    const is_wider = cells.length > columns.length;
    return invalidRecord(line, phrase("csv.width", { fields: cells.length, width: namedWidth, is_wider }));
  }
  const read = (index: number, type: CellType): Cell => {
    const number = isNumeric(type) ? numbers?.get(index) : undefined;
    const notation = { mark: number ? "." : mark, timeZone: layout.timeZone };
    return (layout.hasEscapes ? readEscapedCell : readCell)(number ?? cells[index] ?? "", type, notation);
  };

  const issues: Issue[] = [];
  const fields = new Map<string, unknown>();
  const mapped = new Map<string, unknown>();
  const givenWhole = (field: string): boolean =>
    columns.some((column, index) => column.name === field && !column.isMapped && cells[index]?.trim());
  columns.forEach(({ name, field, member, type, isMapped }, index) => {
    const fault = layout.keepsHeadings ? undefined : faults?.get(index);
    if (isMapped) mapped.set(name, cells[index] ?? "");
    const cell = fault ? { issue: fault } : isMapped ? { value: undefined } : read(index, type);
    if ("issue" in cell) issues.push(issueOf(name, cell.issue));
    else if (cell.value === undefined) return;
    else if (member && givenWhole(field)) issues.push(issueAt(name, "csv.beside", { field }));
    else if (member) fields.set(field, { ...(fields.get(field) as object | undefined), [member]: cell.value });
    else if (field) fields.set(field, cell.value);
    // Data frames write their row numbers first, under no heading.
    else if (index > 0 || !/^\d+$/.test(String(cell.value))) {
      issues.push(issueAt("", "csv.no_heading", { column: index + 1 }));
    }
  });
  if (layout.keepsHeadings) return { ok: true, line, value: Object.fromEntries(mapped) };
  if (issues.length > 0) return { ok: false, line, issues };
  if (targets.length === 0) return { ok: true, line, value: Object.fromEntries(fields) };

  const source = Object.fromEntries(mapped);
  unused.note(source);
  const indexOf = (heading: string): number => columns.findIndex(({ name, isMapped }) => isMapped && name === heading);
  const readMapped = (heading: string, type: CellType): Cell => read(indexOf(heading), type);
  return { ...mapRecord(source, Object.fromEntries(fields), targets, layout, readMapped), line };
}
