import { parseJson } from "../values/json.ts";
import type { CellType } from "./layout.ts";

/** A value of undefined is a cell that says nothing. */
export type Cell = { value: unknown } | { fault: string };

const NOTHING: Cell = { value: undefined };

/** How databases and data frames write a missing value. In a text column these are text. */
const MISSING = /^(null|none|nan|na|n\/a|#n\/a|\\n|-)$/i;

export function readCell(text: string, type: CellType): Cell {
  const trimmed = text.trim();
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
      return readDecimal(trimmed, trimmed, Number);
    case "money":
      return readDecimal(trimmed.replace(/^(US)?\$\s*|\s*(\$|USD)$/i, ""), trimmed, String);
    case "boolean":
      if (/^(true|t|yes|y|1(\.0)?)$/i.test(trimmed)) return { value: true };
      if (/^(false|f|no|n|0(\.0)?)$/i.test(trimmed)) return { value: false };
      return { fault: `${quote(trimmed)} is neither true nor false` };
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
  if (/^\d[.,]\d+E\+\d\d$/.test(text)) {
    return { fault: `${quote(text)} is a long number that a spreadsheet has rounded; export the column as text` };
  }
  // Exports write ="007" to stop a spreadsheet from dropping the zeros.
  return { value: /^="(.*)"$/.exec(text)?.[1] ?? text };
}

function readJsonCell(text: string): Cell {
  try {
    return { value: parseJson(text) };
  } catch {
    return { fault: `must hold JSON, with double quotes around keys and text; it holds ${quote(text)}` };
  }
}

/** A point is a decimal point. A comma is read only where it can mean just one thing. */
function readDecimal(text: string, written: string, convert: (decimal: string) => unknown): Cell {
  if (/^[1-9]\d{0,2},\d{3}$/.test(text)) {
    const readings = `${text.replace(",", "")} or ${text.replace(",", ".")}`;
    return { fault: `${quote(written)} could be ${readings}; write the one that is meant` };
  }
  let plain = text.replace(/^\+/, "");
  if (/^\d{1,3}([,\s'’]\d{3})+(\.\d+)?$/.test(plain) && plain[0] !== "0") plain = plain.replace(/[,\s'’]/g, "");
  else if (/^\d{1,3}([.\s]\d{3})+,\d+$/.test(plain)) plain = plain.replace(/[.\s]/g, "");
  plain = plain.replace(",", ".");
  const isNumber = /^-?(\d+(\.\d*)?|\.\d+)(e[+-]?\d{1,3})?$/i.test(plain);
  return isNumber ? { value: convert(plain) } : { fault: `${quote(written)} is not a number` };
}

/** Takes the forms that SQL and data frames print. A time without a zone stays as it is, to be refused. */
function toIsoTime(text: string): string {
  const match = /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d)(:[\d.]+)? ?(?:Z|UTC|([+-]\d\d):?(\d\d)?)$/i.exec(text);
  if (!match) return text;
  const [, date, time, seconds = ":00", zoneHours, zoneMinutes = "00"] = match;
  return `${date}T${time}${seconds}${zoneHours ? `${zoneHours}:${zoneMinutes}` : "Z"}`;
}

function quote(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}...` : text);
}
