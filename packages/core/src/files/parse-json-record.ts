import { parseJson } from "../values/json.ts";
import { findShapeIssue } from "../values/json-shape.ts";
import { phrase } from "../wording/phrase.ts";
import { type FileRecord, invalidRecord } from "./layout.ts";

/** Parses text that starts on `line`. An issue is placed on its own line where the parser gives one. */
export function parseJsonRecord(text: string, line: number): FileRecord {
  const shapeIssue = findShapeIssue(text);
  if (shapeIssue) return invalidRecord(line, shapeIssue);
  try {
    return { ok: true, line, value: parseJson(text) };
  } catch (error) {
    if (error instanceof RangeError) return invalidRecord(line, phrase("issue.nested"));
    const { message } = error as SyntaxError;
    const linesIn = Number(/\(line (\d+) column \d+\)$/.exec(message)?.[1] ?? 1) - 1;
    const cause = message.replace(/( in JSON)? at position \d+.*$/, "");
    return invalidRecord(line + linesIn, phrase("json.invalid", { cause }));
  }
}
