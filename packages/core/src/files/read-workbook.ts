import { type CellValue, formatValue, type Sheet } from "hucre";
import { isJsonObject } from "../values/json.ts";
import { type Phrase, phrase } from "../wording/phrase.ts";
import { findHeaderRow } from "./csv-header.ts";
import { UnreadableFileError } from "./decode-text.ts";
import type { FileRecord, Layout } from "./layout.ts";
import type { OpenFile } from "./open-file.ts";
import { openWorkbook, type Workbook } from "./open-workbook.ts";
import { type Row, readTable } from "./read-table.ts";

/** A spreadsheet keeps this many digits of a number. */
const PRECISION = 15;

/** One sheet's records, as its CSV would give them. A line is a row's number. */
export async function* readWorkbook(file: OpenFile, layout: Layout): AsyncGenerator<FileRecord> {
  const workbook = await openWorkbook(file, layout);
  layout.onSheets?.(workbook.sheets.map(({ name }) => name));
  const sheet = chooseSheet(workbook, layout.sheet);
  if (!sheet) return;
  const rows = sheet.rows.map((_, at) => readRow(sheet, at, workbook));
  const header = findHeaderRow(rows, layout);
  if (!header) return;
  fillMerged(sheet, rows, header.line);
  for await (const record of readTable([rows.slice(header.line - 1)], ",", layout)) {
    const { ofSheet } = layout;
    const isFields = ofSheet && record.ok && isJsonObject(record.value) && !layout.keepsHeadings;
    yield isFields ? { ...ofSheet(record.value as Record<string, unknown>, sheet.name), line: record.line } : record;
  }
}

/** A hidden sheet is read only by name. */
function chooseSheet({ sheets }: Workbook, name: string | undefined): Sheet | undefined {
  const fold = (text: string): string => text.normalize().trim().toLowerCase();
  const [sheet, another] = sheets.filter((one) =>
    name === undefined ? !one.hidden && !one.veryHidden : fold(one.name) === fold(name),
  );
  if (sheets.length === 0 || (sheet && !another)) return sheet;
  const known = sheets.slice(0, 50).map((one) => JSON.stringify(one.name));
  throw new UnreadableFileError(
    name === undefined ? phrase("workbook.which_sheet", { known }) : phrase("workbook.no_sheet", { name, known }),
  );
}

function readRow(sheet: Sheet, at: number, { awaitsCalculation }: Workbook): Row {
  const row: Row = { line: at + 1, cells: [] };
  sheet.rows[at]?.forEach((value, column) => {
    const cell = sheet.cells?.get(`${at},${column}`);
    const isUnknown = cell?.formula !== undefined && (value === null || (value === 0 && awaitsCalculation));
    let fault: Phrase | undefined;
    if (isUnknown) fault = phrase("cell.not_calculated");
    else if (cell?.type === "error") fault = phrase("cell.error", { text: String(value) });
    if (fault) row.faults = (row.faults ?? new Map()).set(column, fault);
    if (typeof value === "number") row.numbers = (row.numbers ?? new Map()).set(column, toDecimal(value));
    // Written as an error value, so that a row of totals is still known for one.
    row.cells.push(isUnknown ? "#CALC!" : toText(value, cell?.style?.numFmt));
  });
  return row;
}

function toText(value: CellValue, format: string | undefined): string {
  if (value === null) return "";
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  if (typeof value === "string") return value.replace(/\r\n?/g, "\n");
  if (typeof value === "number") return showNumber(value, format);
  if (Number.isNaN(value.getTime())) return "#NUM!";
  const [date = "", time = ""] = value
    .toISOString()
    .replace(/(\.000)?Z$/, "")
    .split("T");
  if (date < "1900") return time;
  return time === "00:00:00" ? date : `${date} ${time}`;
}

const toDecimal = (value: number): string => String(Number(value.toPrecision(PRECISION)));

/** As its format shows it, so that the id `00042` keeps its zeros, unless the format hides a digit. */
function showNumber(value: number, format: string | undefined): string {
  // The form in which a column of ids refuses it: its last digits are gone.
  if (Math.abs(value) >= 10 ** PRECISION) return value.toExponential(PRECISION - 1).toUpperCase();
  const plain = toDecimal(value);
  if (!format || /^(general|@)$/i.test(format)) return plain;
  const shown = formatValue(value, format).trim();
  const digits = Number(shown.replace(/[^\d.]/g, "") || Number.NaN) / (shown.includes("%") ? 100 : 1);
  const isSame = toDecimal(value < 0 && shown.includes("-") ? -digits : digits) === plain;
  return isSame ? shown : plain;
}

/** A cell that is merged down over several rows speaks for each of them. */
function fillMerged({ merges = [] }: Sheet, rows: Row[], headerLine: number): void {
  for (const { startRow, endRow, startCol } of merges) {
    const top = rows[startRow];
    const text = top?.cells[startCol];
    if (!top || !text || endRow === startRow || endRow < headerLine) continue;
    if (startRow < headerLine) throw new UnreadableFileError(phrase("workbook.tall_header"), headerLine);
    const [number, fault] = [top.numbers?.get(startCol), top.faults?.get(startCol)];
    for (const row of rows.slice(startRow + 1, endRow + 1)) {
      row.cells[startCol] = text;
      if (number) row.numbers = (row.numbers ?? new Map()).set(startCol, number);
      if (fault) row.faults = (row.faults ?? new Map()).set(startCol, fault);
    }
  }
}
