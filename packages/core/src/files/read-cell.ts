import { tryParseJson } from "../values/json.ts";
import { findShapeIssue } from "../values/json-shape.ts";
import { type Phrase, phrase } from "../wording/phrase.ts";
import { readExact, unescapeFormula } from "./escapes.ts";
import type { CellType } from "./layout.ts";
import { type DecimalMark, readDecimal } from "./read-decimal.ts";

/** A value of undefined is a cell that says nothing. */
export type Cell = { value: unknown } | { issue: Phrase };

const NOTHING: Cell = { value: undefined };

/** How databases and data frames write a missing value. In a text column these are text. */
const MISSING = /^(null|none|nan|na|n\/a|#n\/a|\\n|-)$/i;

export function readEscapedCell(text: string, type: CellType, mark: DecimalMark): Cell {
  const value = readExact(text);
  return value === undefined ? readCell(unescapeFormula(text), type, mark) : { value };
}

export function readCell(text: string, type: CellType, mark: DecimalMark): Cell {
  const trimmed = text.trim();
  if (type === "name_or_null") return trimmed ? readName(trimmed) : { value: null };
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
      return { value: toIsoTime(trimmed) };
    case "names":
      if (trimmed.startsWith("[")) return readJsonCell(trimmed);
      return { value: trimmed.split(/[,;|]/).flatMap((name) => name.trim() || []) };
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

/** Takes the forms that SQL and data frames print. A time without a zone stays as it is, to be refused. */
function toIsoTime(text: string): string {
  const match = /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d)(:[\d.]+)? ?(?:Z|UTC|([+-]\d\d):?(\d\d)?)$/i.exec(text);
  if (!match) return text;
  const [, date, time, seconds = ":00", zoneHours, zoneMinutes = "00"] = match;
  return `${date}T${time}${seconds}${zoneHours ? `${zoneHours}:${zoneMinutes}` : "Z"}`;
}

function shorten(text: string): string {
  return text.length > 40 ? `${text.slice(0, 40)}...` : text;
}
