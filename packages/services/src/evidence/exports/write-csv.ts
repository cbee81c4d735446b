import { stringify } from "csv-stringify/sync";

/** Without it, Excel reads a file in the system's legacy encoding. */
export const BYTE_ORDER_MARK = "\uFEFF";

/** The cells come from `writeCell` or `writeField`, which keep formulas from running. */
export function writeCsv(rows: string[][]): string {
  // Some spreadsheets split on semicolons and tabs too.
  return stringify(rows, { record_delimiter: "windows", quoted_match: /[;\t\r\n]/ });
}
