import { issueAt } from "../../values/issues.ts";
import { toComparable } from "../column-path.ts";
import { createCaseNamer, readSplits } from "./case-fields.ts";
import type { FileFormat } from "./format.ts";
import { readRows } from "./read-rows.ts";
import { compact, Row, RowError } from "./row.ts";

/** Someone may have added these for Crivo, and a prohibition must not be lost. */
const CASE_FIELDS = ["initial_state", "allowed_tools", "forbidden_actions", "graders"];

/**
 * DeepEval tells its simulator the expected outcome. Here that would let the user dictate the answer, so it is the
 * graders' alone. Turns with the agent's replies are a history that the agent could only be told of.
 */
function readUser(row: Row): Record<string, unknown> {
  const turns = row.rows("turns");
  if (row.data("turns") !== undefined && !Array.isArray(row.data("turns")))
    throw new RowError(issueAt("turns", "case.turns"));
  if (turns.some((turn) => turn.text("role") !== "user")) throw new RowError(issueAt("turns", "format.agent_turns"));
  const persona = row.row("persona");
  const described = persona.text("characteristics") ?? row.text("user_description", "persona");
  const details = compact({ name: persona.text("name"), details: persona.get("metadata") });
  return {
    turns: turns.map((turn) => turn.get("content")),
    simulated_user: compact({ persona: details ? { characteristics: described, ...details } : described }) ?? {},
  };
}

function toCase(row: Row, nameCase: (goal: unknown) => string): unknown {
  const isConversation = row.has("scenario");
  const input = isConversation ? row.need("scenario") : (row.text("input") ?? row.get("input") ?? row.need("input"));
  const tools = row.list("expected_tools").map((tool) => new Row(typeof tool === "string" ? { name: tool } : tool));
  const expectations = row.row("expectations");
  const withArguments = tools.filter((tool) => tool.get("input_parameters"));
  const callsOf = Map.groupBy(withArguments, (tool) => tool.need("name"));
  const argumentsOf = [...callsOf].map(
    ([name, calls]) => [name, calls.map((call) => call.get("input_parameters"))] as const,
  );
  // The rule on arguments knows one call of a tool. Several stay an expectation that some other grader must check.
  const repeated = argumentsOf.filter(([, all]) => all.length > 1);
  return compact({
    ...Object.fromEntries(CASE_FIELDS.map((field) => [field, row.get(field)])),
    id: row.text("id", "name") ?? nameCase(input),
    user_goal: input,
    ...(isConversation && readUser(row)),
    required_tools: [...new Set(tools.map((tool) => tool.need("name")))],
    expected_outcome: compact({
      output: row.text("expected_output") ?? row.get("expected_output"),
      description: isConversation ? row.text("expected_outcome") : undefined,
      arguments: compact(
        Object.fromEntries(argumentsOf.flatMap(([name, all]) => (all.length > 1 ? [] : [[name, all[0]]]))),
      ),
      calls: compact(Object.fromEntries(repeated)),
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

const GOLDEN_KEY =
  /^(name|input|(actual|expected)output|(retrieval)?context|toolscalled|expectedtools|additionalmetadata|comments|sourcefile)$/;

/** As people write them for DeepEval to load. With any other column, the file may mean more than a golden can. */
function isBareGolden(row: Row): boolean {
  return (
    row.has("input", "expected_output") && Object.keys(row.fields).every((key) => GOLDEN_KEY.test(toComparable(key)))
  );
}

export const DEEPEVAL_GOLDENS: FileFormat = {
  name: "DeepEval goldens",
  recognises: ({ row, kind }) =>
    (kind === "cases" && isBareGolden(row)) ||
    row.has("scenario", "turns", "expected_outcome") ||
    (row.has("input", "actual_output", "expected_output") && row.hasAny("context", "retrieval_context")),
  columns: {
    id: "name",
    name: "name",
    initial_state: "text_or_json",
    allowed_tools: "tools",
    forbidden_actions: "tools",
    graders: "names",
    expected_tools: "json",
    expectations: "json",
    turns: "json",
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
