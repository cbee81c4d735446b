import { tryParseJson } from "../values/json.ts";
import { findShapeIssue } from "../values/json-shape.ts";
import { type Phrase, phrase } from "../wording/phrase.ts";
import { readExact, unescapeFormula } from "./escapes.ts";
import type { CellType } from "./layout.ts";
import { type DecimalMark, readDecimal } from "./read-decimal.ts";
import { readTime } from "./read-time.ts";

/** A value of undefined is a cell that says nothing. */
export type Cell = { value: unknown } | { issue: Phrase };

/** How a file writes its numbers and times. */
export type Notation = { mark?: DecimalMark; timeZone?: string };

const NOTHING: Cell = { value: undefined };

/** How databases and data frames write a missing value. In a text column these are text. */
const MISSING = /^(null|none|nan|na|n\/a|#n\/a|\\n|-)$/i;

/** What a formula that failed leaves in its cell. */
const ERROR_VALUE = /^#(REF!|VALUE!|DIV\/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!)$/;

/** Anything else, such as a space or a slash, may be a part of one tool's name or stand between two. */
export const isPlainToolName = (name: string): boolean =>
  /^[\p{L}\p{M}\p{N}_][\p{L}\p{M}\p{N}_.:@-]*(?<![.:])$/u.test(name);

export function readEscapedCell(text: string, type: CellType, notation: Notation): Cell {
  const value = readExact(text);
  return value === undefined ? readCell(unescapeFormula(text), type, notation) : { value };
}

export function readCell(text: string, type: CellType, { mark, timeZone }: Notation): Cell {
  const trimmed = text.trim();
  if (type === "name_or_null") return trimmed ? readName(trimmed) : { value: null };
  if (type !== "text" && type !== "text_or_json" && ERROR_VALUE.test(trimmed))
    return { issue: phrase("cell.error", { text: trimmed }) };
  if (!trimmed) return NOTHING;
  if (type === "text") return { value: text };
  if (type === "name") return readName(trimmed);
  if (type === "text_or_json") {
    const json = /^[[{]/.test(trimmed) ? readJsonCell(trimmed) : undefined;
    return json && "value" in json ? json : { value: text };
  }
  if (MISSING.test(trimmed)) return NOTHING;
  switch (type) {
    case "number":
      return readNumber(trimmed, mark, Number);
    case "money":
      return readNumber(trimmed, mark, String);
    case "boolean":
      if (/^(true|t|yes|y|1(\.0)?)$/i.test(trimmed)) return { value: true };
      if (/^(false|f|no|n|0(\.0)?)$/i.test(trimmed)) return { value: false };
      return { issue: phrase("cell.not_boolean", { text: shorten(trimmed) }) };
    case "time":
      return readTime(trimmed, timeZone);
    case "names":
    case "tools":
      return trimmed.startsWith("[") ? readJsonCell(trimmed) : readNames(trimmed, type);
    case "json":
    case "object":
      return readJsonCell(trimmed);
  }
}

function readName(text: string): Cell {
  if (/^\d[.,]\d+E\+\d\d$/.test(text)) return { issue: phrase("cell.rounded", { text: shorten(text) }) };
  // Exports write ="007" to stop a spreadsheet from dropping the zeros.
  return { value: /^="(.*)"$/.exec(text)?.[1] ?? text };
}

function readNames(text: string, type: "names" | "tools"): Cell {
  const names = text.split(/[,;|\n，；、]/).flatMap((name) => name.trim() || []);
  const doubtful = type === "tools" ? names.find((name) => !isPlainToolName(name)) : undefined;
  return doubtful ? { issue: phrase("cell.tools", { text: shorten(doubtful) }) } : { value: names };
}

function readJsonCell(text: string): Cell {
  const shapeIssue = findShapeIssue(text);
  if (shapeIssue) return { issue: shapeIssue };
  const value = tryParseJson(text);
  if (value !== undefined) return { value };
  return { issue: phrase("cell.not_json", { text: shorten(text) }) };
}

function readNumber(text: string, mark: DecimalMark, convert: (decimal: string) => unknown): Cell {
  const [reading, another] = readDecimal(text, mark);
  if (reading === undefined) return { issue: phrase("cell.not_number", { text: shorten(text) }) };
  if (another === undefined) return { value: convert(reading) };
  const [whole, fraction] = reading.includes(".") ? [another, reading] : [reading, another];
  return { issue: phrase("cell.ambiguous", { text: shorten(text), whole, fraction }) };
}

export function shorten(text: string): string {
  return text.length > 40 ? `${text.slice(0, 40)}...` : text;
}
