import { readCell } from "../read-cell.ts";
import type { FileFormat } from "./format.ts";
import type { Row } from "./row.ts";
import { readScoresAsLabels, type ToolScore } from "./scores.ts";

function readScore(row: Row): ToolScore {
  const source = row.need("source").toUpperCase();
  // Version 3 of the API says what a score is of under `subject`.
  const subject = row.row("subject");
  const ofTrace = subject.text("kind") === "trace" ? subject.text("id") : undefined;
  return {
    name: row.need("name"),
    traceId: ofTrace ?? (row.text("observation_id") ? undefined : row.text("trace_id")),
    value: readValue(row),
    by: source === "ANNOTATION" ? "person" : source === "API" ? "api" : "model",
    author: row.text("author_user_name", "author_user_id"),
    comment: row.text("comment"),
  };
}

/** Beside a category's name, `value` is only its index. */
function readValue(row: Row): unknown {
  const type = row.text("data_type")?.toUpperCase();
  if (type === "TEXT" || type === "CORRECTION") return undefined;
  if (type === "NUMERIC") return row.get("value");
  const value = row.get("string_value", "value");
  const cell = type === "BOOLEAN" && value !== undefined ? readCell(String(value), "boolean", {}) : undefined;
  return cell && "value" in cell ? cell.value : value;
}

export const LANGFUSE_SCORES: FileFormat = {
  name: "Langfuse scores",
  recognises: ({ row }) => row.has("name", "source") && (row.has("data_type") || row.has("trace_id", "value")),
  columns: { trace_id: "name", observation_id: "name", name: "name", source: "name", data_type: "name", value: "name" },
  gives: { labels: readScoresAsLabels("Langfuse", readScore) },
};
