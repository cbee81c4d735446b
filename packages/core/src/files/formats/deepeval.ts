import { issueAt } from "../../values/issues.ts";
import { createCaseNamer, readSplits } from "./case-fields.ts";
import type { FileFormat } from "./format.ts";
import { readRows } from "./read-rows.ts";
import { compact, type Row, RowError } from "./row.ts";

function toCase(row: Row, nameCase: (goal: unknown) => string): unknown {
  if (row.has("scenario")) throw new RowError(issueAt("scenario", "format.conversational"));
  const input = row.need("input");
  const tools = row.rows("expected_tools");
  const expectations = row.row("expectations");
  const withArguments = tools.filter((tool) => tool.get("input_parameters"));
  return compact({
    id: row.text("id", "name") ?? nameCase(input),
    user_goal: input,
    required_tools: [...new Set(tools.map((tool) => tool.need("name")))],
    expected_outcome: compact({
      output: row.text("expected_output"),
      arguments: compact(
        Object.fromEntries(withArguments.map((tool) => [tool.text("name"), tool.get("input_parameters")])),
      ),
      must: expectations.list("must"),
      must_not: expectations.list("must_not"),
    }),
    // It is the ground truth, so it is for a judge's prompt and not for the agent.
    context: readList(row.get("context")),
    severity: row.text("severity"),
    ...readSplits(row, row.row("additional_metadata"), row.row("custom_column_key_values")),
    metadata: compact({
      ...row.row("additional_metadata").fields,
      ...row.row("custom_column_key_values").fields,
      ...compact({ comments: row.text("comments"), source_file: row.text("source_file") }),
    }),
  });
}

/** In JSON Lines and CSV, DeepEval joins a list with bars. */
const readList = (value: unknown): unknown => (typeof value === "string" ? value.split("|") : value);

export const DEEPEVAL_GOLDENS: FileFormat = {
  name: "DeepEval goldens",
  recognises: ({ row }) =>
    row.has("scenario", "turns", "expected_outcome") ||
    (row.has("input", "actual_output", "expected_output") && row.hasAny("context", "retrieval_context")),
  columns: {
    id: "name",
    name: "name",
    expected_tools: "json",
    expectations: "json",
    additional_metadata: "json",
    custom_column_key_values: "json",
  },
  gives: {
    cases(source) {
      const nameCase = createCaseNamer("golden");
      return readRows(source, (row) => toCase(row, nameCase));
    },
  },
};
