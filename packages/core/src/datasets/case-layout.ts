import { MAX_EXECUTION_BYTES } from "../executions/execution.ts";
import type { Layout } from "../files/layout.ts";
import { refuse } from "../values/issues.ts";
import { mentionsHoldout, splitNamedBy } from "./file-names.ts";
import { scriptOf } from "./script.ts";

export const CASE_LAYOUT: Layout = {
  kind: "cases",
  listKey: "cases",
  keyFields: ["id", "user_goal"],
  // The largest execution must fit when it is made into a case, with its split and tool lists.
  maxRecordBytes: MAX_EXECUTION_BYTES + 2 ** 20,
  columns: {
    id: "name",
    user_goal: "text_or_json",
    split: "name",
    initial_state: "text_or_json",
    turns: "text_or_json",
    simulated_user: "text_or_json",
    "simulated_user.persona": "text_or_json",
    "simulated_user.facts": "text_or_json",
    "simulated_user.ends_when": "text_or_json",
    "simulated_user.max_turns": "number",
    required_tools: "tools",
    allowed_tools: "tools",
    forbidden_actions: "tools",
    expected_outcome: "text_or_json",
    "expected_outcome.output": "text_or_json",
    "expected_outcome.must_cover": "text_or_json",
    "expected_outcome.environment_state": "text_or_json",
    "expected_outcome.arguments": "text_or_json",
    severity: "name",
    slices: "names",
    graders: "names",
    found_by: "names",
    variants: "json",
    generated_by: "name",
    verified: "boolean",
  },
  hasEscapes: true,
  spreadFields: ["user_goal", "initial_state", "expected_outcome", "simulated_user"],
  // By what it asks, so that a case whose expectations are corrected replaces itself.
  ownIds: {
    contentFields: ["user_goal"],
    identify: (one) => ({ user_goal: one.user_goal, initial_state: one.initial_state, ...scriptOf(one) }),
    allowsEqual: false,
  },
  // As a file's name does. Otherwise a sheet named Holdout would land in dev, for everyone to read.
  ofSheet(record, sheet) {
    const split = splitNamedBy(`${sheet}.xlsx`);
    if (record.split !== undefined || split === "dev") return { ok: true, value: record };
    if (!split && mentionsHoldout(sheet)) return refuse("split", "workbook.holdout_sheet");
    return { ok: true, value: split ? { ...record, split } : record };
  },
};
