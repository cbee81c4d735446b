import { parseJson } from "../values/json.ts";
import { findShapeFault } from "../values/json-shape.ts";
import { type FileRecord, faultyRecord } from "./layout.ts";

/** Parses text that starts on `line`. A fault is placed on its own line where the parser gives one. */
export function parseJsonRecord(text: string, line: number): FileRecord {
  const shapeFault = findShapeFault(text);
  if (shapeFault) return faultyRecord(line, shapeFault);
  try {
    return { ok: true, line, value: parseJson(text) };
  } catch (error) {
    if (error instanceof RangeError) return faultyRecord(line, "is nested too deeply");
    const { message } = error as SyntaxError;
    const linesIn = Number(/\(line (\d+) column \d+\)$/.exec(message)?.[1] ?? 1) - 1;
    return faultyRecord(line + linesIn, `is not valid JSON: ${message.replace(/( in JSON)? at position \d+.*$/, "")}`);
  }
}
