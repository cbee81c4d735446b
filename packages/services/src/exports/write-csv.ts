import { stringify } from "csv-stringify/sync";

/** Without it, Excel reads a file in the system's legacy encoding. */
export const BYTE_ORDER_MARK = "\uFEFF";

const STARTS_A_FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
/** Amounts of money are decimal texts. */
const NEGATIVE_NUMBER = /^-\d+(?:\.\d+)?$/;

export function writeCsv(rows: unknown[][]): string {
  return stringify(
    rows.map((row) => row.map(toCell)),
    // Some spreadsheets split on semicolons and tabs too.
    { record_delimiter: "windows", quoted_match: /[;\t\r\n]/ },
  );
}

function toCell(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (typeof value !== "string") return JSON.stringify(value);
  return STARTS_A_FORMULA.test(value) && !NEGATIVE_NUMBER.test(value) ? `'${value}` : value;
}
