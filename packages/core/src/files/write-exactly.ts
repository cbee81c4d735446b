import { canonicalJson } from "../values/json.ts";
import { readColumns } from "./csv-header.ts";
import { writeCell, writeExact } from "./escapes.ts";
import type { Layout } from "./layout.ts";
import { readEscapedCell } from "./read-cell.ts";

/** Decoding a file changes its line ends, and UTF-8 can't hold half a character. */
const survivesAFile = (cell: string): boolean => !cell.includes("\r") && cell.isWellFormed();

/** A heading that is read as this very field, which `orderId` is not. */
export function writeHeading(field: string, layout: Layout): string {
  const [column] = readColumns([writeCell(field)], 1, layout);
  if (column?.field === field && survivesAFile(field)) return field;
  // A space after a comma would mark the whole file as padded.
  return writeExact(field).replaceAll(", ", ",\\u0020");
}

/** The plain cell if the reader gives the value back from it, and otherwise the exact one. */
export function writeField(field: string, value: unknown, layout: Layout): string {
  if (value === null || value === undefined) return "";
  const plain = writeCell(value);
  const type = (Object.hasOwn(layout.columns, field) && !field.includes(".") && layout.columns[field]) || "text";
  const read = readEscapedCell(plain, type, { mark: "." });
  const isSame = "value" in read && canonicalJson(read.value) === canonicalJson(value);
  return isSame && survivesAFile(plain) ? plain : writeExact(value);
}
