import { parseJson } from "../values/json.ts";
import { findShapeIssue } from "../values/json-shape.ts";
import { type FileRecord, invalidRecord } from "./layout.ts";

/** Parses text that starts on `line`. An issue is placed on its own line where the parser gives one. */
export function parseJsonRecord(text: string, line: number): FileRecord {
  const shapeIssue = findShapeIssue(text);
  if (shapeIssue) return invalidRecord(line, shapeIssue);
  try {
    return { ok: true, line, value: parseJson(text) };
  } catch (error) {
    if (error instanceof RangeError) return invalidRecord(line, "is nested too deeply");
    const { message } = error as SyntaxError;
    const linesIn = Number(/\(line (\d+) column \d+\)$/.exec(message)?.[1] ?? 1) - 1;
    return invalidRecord(line + linesIn, `is not valid JSON: ${message.replace(/( in JSON)? at position \d+.*$/, "")}`);
  }
}
