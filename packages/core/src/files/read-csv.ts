import { CsvError, parse } from "csv-parse";
import { type Issue, issueAt, issueOf } from "../values/issues.ts";
import { phrase } from "../wording/phrase.ts";
import { type Column, findHeader, type Header, readColumns } from "./csv-header.ts";
import { UnreadableFileError } from "./decode-text.ts";
import { describeOversize, type FileRecord, invalidRecord, type Layout } from "./layout.ts";
import { readCell, readEscapedCell } from "./read-cell.ts";
import { type DecimalMark, findDecimalMark } from "./read-decimal.ts";

type Row = { line: number; cells: string[]; raw: string };
type Table = { headings: string[]; columns: Column[]; decimalMark: DecimalMark };

const UNCLOSED_QUOTE = phrase("csv.unclosed_quote");

/** `head` is the start of `text`, in which the header is looked for. */
export async function* readCsv(text: AsyncIterable<string>, head: string, layout: Layout): AsyncGenerator<FileRecord> {
  const header = findHeader(head, layout);
  if (!header) return;
  let table: Table | undefined;
  for await (const rows of readRows(text, header, layout)) {
    if (!rows.length) continue;
    table ??= readTable(rows, header, layout);
    for (const row of rows) if (holdsData(row, table)) yield toRecord(row, table, layout);
  }
}

/** From the header and the rows that came with it. */
function readTable([first, ...rows]: Row[], header: Header, layout: Layout): Table {
  const headings = first?.cells.map((cell) => cell.trim()) ?? [];
  const columns = readColumns(headings, header.line, layout);
  const isNumeric = (index: number): boolean => columns[index]?.type === "number" || columns[index]?.type === "money";
  const numberCells = rows.flatMap(({ cells }) => cells.filter((_, index) => isNumeric(index)));
  return { headings, columns, decimalMark: findDecimalMark(numberCells, header.delimiter) };
}

/** Neither blank nor the header, which exports that were joined end to end repeat. */
function holdsData({ cells }: Row, { headings }: Table): boolean {
  const isHeader = cells.length === headings.length && cells.every((cell, index) => cell.trim() === headings[index]);
  return !isHeader && cells.some((cell) => cell.trim());
}

/** Yields the rows that each chunk of text completes. */
async function* readRows(text: AsyncIterable<string>, header: Header, layout: Layout): AsyncGenerator<Row[]> {
  const rows: Row[] = [];
  let line = header.line;
  let chunksFed = 0;
  const parser = parse({
    delimiter: header.delimiter,
    record_delimiter: "\n",
    relax_column_count: true,
    // A quote inside an unquoted cell, as in 5" disk, is a character like any other.
    relax_quotes: true,
    raw: true,
    ltrim: header.isPadded,
    max_record_size: layout.maxRecordBytes,
    // Rows are collected here because a stream that fails drops those that it has buffered.
    on_record: (entry, { lines }) => {
      const { record, raw } = entry as unknown as { record: string[]; raw: string };
      rows.push({ line, cells: record, raw });
      line = header.line + lines;
      return null;
    },
  });
  // Each write's callback gets the same error.
  parser.on("error", () => {});

  async function* feed(chunk?: string): AsyncGenerator<Row[]> {
    const error = await new Promise((done) => (chunk === undefined ? parser.end(done) : parser.write(chunk, done)));
    // The parser keeps a chunk's last row until more comes, and the first rows should arrive together.
    if (error || chunksFed++ > 0) yield rows.splice(0);
    if (!error) return;
    if (!(error instanceof CsvError)) throw error;
    const isOversize = error.code === "CSV_MAX_RECORD_SIZE";
    throw new UnreadableFileError(isOversize ? describeOversize(layout) : UNCLOSED_QUOTE, line);
  }

  let titleLines = header.line - 1;
  for await (const chunk of text) {
    yield* feed(titleLines ? chunk.split("\n").slice(titleLines).join("\n") : chunk);
    titleLines = 0;
  }
  yield* feed();
}

/** A quote left open takes in the rows after it, up to the next quote. The parser then keeps the opening one. */
function hasSwallowedRows({ cells, raw }: Row): boolean {
  return cells.some((cell) => cell[0] === '"' && cell.includes("\n") && !raw.includes(cell.replaceAll('"', '""')));
}

function toRecord(row: Row, { columns, decimalMark }: Table, { hasEscapes }: Layout): FileRecord {
  const { line, cells } = row;
  if (hasSwallowedRows(row)) return invalidRecord(line, UNCLOSED_QUOTE);
  const namedWidth = columns.findLastIndex(({ name }) => name) + 1;
  if (cells.length < namedWidth || cells.length > columns.length) {
    const is_wider = cells.length > columns.length;
    return invalidRecord(line, phrase("csv.width", { fields: cells.length, width: namedWidth, is_wider }));
  }

  const issues: Issue[] = [];
  const fields = new Map<string, unknown>();
  const givenWhole = (field: string): boolean =>
    columns.some((column, index) => column.name === field && cells[index]?.trim());
  columns.forEach(({ name, field, member, type }, index) => {
    const cell = (hasEscapes ? readEscapedCell : readCell)(cells[index] ?? "", type, decimalMark);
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
  return issues.length ? { ok: false, line, issues } : { ok: true, line, value: Object.fromEntries(fields) };
}
