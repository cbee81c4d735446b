import { tryParseJson } from "../values/json.ts";
import { findShapeIssue } from "../values/json-shape.ts";

const STARTS_A_FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
/** Amounts of money are decimal texts. */
const NEGATIVE_NUMBER = /^-\d+(?:\.\d+)?$/;
const EXACT = "json:";

/** A value as a cell that no spreadsheet runs. */
export function writeCell(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (typeof value !== "string") return JSON.stringify(value);
  return isFormula(value) ? `'${value}` : value;
}

export function unescapeFormula(cell: string): string {
  return cell.startsWith("'") && isFormula(cell.slice(1)) ? cell.slice(1) : cell;
}

function isFormula(text: string): boolean {
  return STARTS_A_FORMULA.test(text) && !NEGATIVE_NUMBER.test(text);
}

/** For a value that its plain cell would not give back, such as the number 12 in a column of text. */
export function writeExact(value: unknown): string {
  return EXACT + JSON.stringify(value);
}

/** Undefined for any other cell, even one that only starts the same way. */
export function readExact(cell: string): unknown {
  if (!cell.startsWith(EXACT)) return undefined;
  const json = cell.slice(EXACT.length);
  return /^\s/.test(json) || findShapeIssue(json) ? undefined : tryParseJson(json);
}
