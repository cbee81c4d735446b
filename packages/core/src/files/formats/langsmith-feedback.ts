import { isJsonObject } from "../../values/json.ts";
import type { FileFormat } from "./format.ts";
import type { Row } from "./row.ts";
import { readScoresAsLabels, type ToolScore } from "./scores.ts";

/** An evaluator's feedback points to the run in which it was made, whatever its type. */
export function findRater(row: Row): ToolScore["by"] {
  const source = row.row("feedback_source");
  // A data frame spreads an object over columns.
  const type = (source.text("type") ?? row.text("feedback_source.type", "feedback_source") ?? "api").toLowerCase();
  if (source.row("metadata").hasAny("__run", "rule_id")) return "model";
  return type === "app" ? "person" : type === "api" ? "api" : "model";
}

function readScore(row: Row): ToolScore {
  const runId = row.text("run_id");
  const value = row.get("value");
  return {
    name: row.need("key"),
    traceId: (row.text("trace_id") ?? runId) === runId ? runId : undefined,
    // Beside a category's name, `score` is only its number.
    value: typeof value === "string" && value.length <= 200 ? value : (row.get("score") ?? asScalar(value)),
    by: findRater(row),
    author: row.row("feedback_source").text("user_name", "user_id") ?? row.text("feedback_source.user_id"),
    comment: row.text("comment"),
  };
}

const asScalar = (value: unknown): unknown =>
  isJsonObject(value) || Array.isArray(value) || typeof value === "string" ? undefined : value;

export const LANGSMITH_FEEDBACK: FileFormat = {
  name: "LangSmith feedback",
  recognises: ({ row }) => row.has("run_id", "key") && row.hasAny("score", "value", "feedback_source"),
  columns: {
    run_id: "name",
    trace_id: "name",
    key: "name",
    score: "name",
    value: "name",
    feedback_source: "text_or_json",
  },
  gives: { labels: readScoresAsLabels("LangSmith", readScore) },
};
