import type { RuleType } from "@crivo/core/evaluators/rule";

export type RuleField = {
  key: string;
  label: string;
  hint?: string;
  /** `text` is kept as typed and `name` trimmed. `value` is JSON if it parses, and otherwise text. */
  kind: "text" | "name" | "number" | "lines" | "flag" | "json" | "value";
};

const FROM_CASE = "Left empty, the case's.";
const field: RuleField = { key: "field", label: "Look in", kind: "name", hint: "Such as output or output.summary." };
const tool: RuleField = { key: "tool", label: "Tool", kind: "name" };
const tools: RuleField = { key: "tools", label: "Tools", kind: "lines", hint: `One a line. ${FROM_CASE}` };
const schema: RuleField = { key: "schema", label: "JSON Schema", kind: "json" };
const matching: RuleField[] = [
  { key: "case_sensitive", label: "Match letter case", kind: "flag" },
  { key: "negate", label: "It must not be there", kind: "flag" },
];

/** Each type of rule as a statement of what holds, with the fields that it takes. */
export const RULE_CATALOG: Record<RuleType, { title: string; fields: RuleField[] }> = {
  json_schema: { title: "Output fits a JSON Schema", fields: [field, schema] },
  required_fields: {
    title: "Output has these fields",
    fields: [field, { key: "fields", label: "Fields", kind: "lines", hint: "One path a line." }],
  },
  contains: {
    title: "Output contains a text",
    fields: [
      field,
      { key: "text", label: "Text", kind: "text", hint: "Found inside a longer word or number too." },
      ...matching,
    ],
  },
  equals: {
    title: "Output equals a value",
    fields: [field, { key: "value", label: "Value", kind: "value", hint: `Text or JSON. ${FROM_CASE}` }],
  },
  pattern: {
    title: "Output matches a pattern",
    fields: [
      field,
      { key: "pattern", label: "Pattern", kind: "text", hint: "A regular expression, without look-around." },
      ...matching,
    ],
  },
  must_cover: {
    title: "Output covers these phrases",
    fields: [
      field,
      { key: "topics", label: "Phrases", kind: "lines", hint: `One a line, found as whole words. ${FROM_CASE}` },
    ],
  },
  environment_state: {
    title: "The environment ends as expected",
    fields: [{ key: "expected", label: "Expected state", kind: "json", hint: `JSON. ${FROM_CASE}` }],
  },
  artifact: {
    title: "An artifact was saved",
    fields: [{ key: "artifact", label: "Artifact", kind: "name", hint: "Left empty, any." }],
  },
  citations: { title: "Output has citations", fields: [field, { key: "at_least", label: "At least", kind: "number" }] },
  links: { title: "Links are valid", fields: [field, { key: "open", label: "Open each link", kind: "flag" }] },
  required_tools: { title: "Required tools were called", fields: [tools] },
  allowed_tools: { title: "Only allowed tools were called", fields: [tools] },
  forbidden_tools: { title: "No forbidden tool was called", fields: [tools] },
  tool_order: { title: "Tools were called in order", fields: [{ ...tools, hint: "One a line, the earliest first." }] },
  argument_schema: { title: "A tool's arguments fit a schema", fields: [tool, schema] },
  expected_arguments: {
    title: "A tool got the expected arguments",
    fields: [tool, { key: "arguments", label: "Arguments", kind: "json", hint: `JSON. ${FROM_CASE}` }],
  },
  call_limit: {
    title: "Calls stay within a limit",
    fields: [
      { key: "at_most", label: "At most", kind: "number" },
      { ...tool, hint: "Left empty, all tools." },
    ],
  },
  no_loops: {
    title: "There are no loops",
    fields: [{ key: "max_repeats", label: "Identical calls allowed", kind: "number" }],
  },
  errors_handled: { title: "Tool errors were handled", fields: [] },
  recovery: { title: "Failed tools worked later", fields: [] },
  no_false_success: { title: "No success claimed after a failed tool", fields: [] },
  stop_reason: {
    title: "It stopped for a good reason",
    fields: [{ key: "allowed", label: "Stop reasons", kind: "lines", hint: "One a line." }],
  },
  cost_limit: {
    title: "Cost stays within a limit",
    fields: [{ key: "max_usd", label: "At most (USD)", kind: "name" }],
  },
  latency_limit: {
    title: "Latency stays within a limit",
    fields: [{ key: "max_ms", label: "At most (ms)", kind: "number" }],
  },
};
