import { describe, expect, test } from "vitest";
import { ruleSchema } from "../evaluators/rule.ts";
import { parseJson } from "../values/json.ts";
import { findLinks } from "./citations.ts";
import { createGrader, findRuleIssues } from "./grade.ts";

const rulesOf = (rule) => [ruleSchema.parse({ name: "it", ...rule })];
const grade = (rule, fields, links?) => createGrader(rulesOf(rule)).grade({ id: "1", agent: "a", ...fields }, links);
const calls = (...list) => ({ tool_calls: list.map((call) => (typeof call === "string" ? { name: call } : call)) });
const failed = (name) => ({ name, error: "timeout" });
const refund = (args) => calls({ name: "refund", arguments: args });
const ORDER = { type: "object", required: ["id"], properties: { id: { type: "integer" } } };

// Each row: a rule, then executions on which it holds, is broken, and is unknown.
describe.each([
  [
    { type: "json_schema", schema: ORDER },
    [
      { output: { id: 7 } },
      { output: '```json\n{"id": 7}\n```' },
      { output: parseJson('{"id":12345678901234567890}') },
    ],
    [{ output: { id: "7" } }, { output: "Done." }],
    [{}],
  ],
  [
    { type: "json_schema", schema: { multipleOf: 0.01 } },
    [{ output: 19.99 }, { output: 1e21 }],
    [{ output: 19.995 }],
    [],
  ],
  [{ type: "json_schema", schema: { format: "date" } }, [{ output: "2028-02-29" }], [{ output: "2026-02-31" }], []],
  [
    { type: "required_fields", fields: ["title", "items.0"] },
    [{ output: { title: 0, items: [false] } }],
    [{ output: { title: " ", items: [1] } }, { output: "Done." }],
    [{}],
  ],
  [
    { type: "pattern", pattern: "sk-\\w{20,}", negate: true, field: "tool_calls" },
    [refund({ id: 7 })],
    [],
    [refund({ key: "[masked:secret]" })],
  ],
  [{ type: "pattern", pattern: "[0-9a-f]{40}", negate: true, field: "input" }, [], [], [{ input: "[masked:secret]" }]],
  [{ type: "contains", text: "swordfish", negate: true }, [], [], [{ output: "password: [masked:secret]" }]],
  [
    { type: "contains", text: "DELETE", negate: true, field: "tool_calls" },
    [refund({ key: "[masked:secret]" })],
    [],
    [],
  ],
  [
    { type: "contains", text: "[masked:secret]", negate: true },
    [{ output: "No." }],
    [{ output: "[masked:secret]" }],
    [],
  ],
  [
    { type: "equals", value: "Use abc123" },
    [],
    [{ output: "Try [masked:secret]" }],
    [{ output: "Use [masked:secret]" }],
  ],
  [
    { type: "expected_arguments", tool: "refund", arguments: { id: 7, password: "hunter22" } },
    [],
    [refund({ id: 8, password: "[masked:secret]" })],
    [refund({ id: 7, password: "[masked:secret]" })],
  ],
  [
    { type: "environment_state", expected: { password: "hunter22" } },
    [],
    [],
    [{ environment_state: { password: "[masked:secret]" } }],
  ],
  [{ type: "required_fields", fields: ["constructor"] }, [], [{ output: {} }], []],
  [
    { type: "contains", text: 'said "ação"' },
    [{ output: { a: 'He SAID "ação"'.normalize("NFD") } }],
    [{ output: "" }],
    [{}],
  ],
  [
    { type: "contains", text: "Sorry", case_sensitive: true, negate: true },
    [{ output: "sorry" }],
    [{ output: "Sorry" }],
    [{}],
  ],
  [
    { type: "equals", value: 42, field: "output.total" },
    [{ output: '{"total": "42 "}' }],
    [{ output: { total: 42.5 } }, { output: {} }],
    [{}],
  ],
  [
    { type: "equals" },
    [{ output: "Yes\n", case: { expected_outcome: { output: "Yes" } } }],
    [{ output: "No", case: { expected_outcome: { output: "Yes" } } }],
    [{ output: "Yes" }, { output: "No", case: { expected_outcome: "Yes" } }],
  ],
  [{ type: "pattern", pattern: "order #\\d{3}\\b" }, [{ output: "Order #123." }], [{ output: "order #1234" }], [{}]],
  [
    { type: "must_cover", topics: ["citação", "open questions"] },
    [{ output: "CITACAO and open\nquestions" }],
    [{ output: "citação" }],
    [{}],
  ],
  [
    { type: "must_cover" },
    [[], "25", [25]].map((must_cover) => ({ output: "It is 25.", case: { expected_outcome: { must_cover } } })),
    [["b"], "b", [5]].map((must_cover) => ({ output: "It is 25.", case: { expected_outcome: { must_cover } } })),
    [undefined, [" "], [{}]].map((must_cover) => ({ output: "a", case: { expected_outcome: { must_cover } } })),
  ],
  [
    { type: "must_cover", topics: ["eligible", "Straße"] },
    [{ output: '{"status": "eligible", "at": "Stra\\u00dfe"}' }],
    [{ output: '{"eligible": false, "at": "Straße"}' }, { output: "Ineligible in this Straße" }],
    [],
  ],
  [
    { type: "contains", text: "não posso", negate: true, field: "output.answer" },
    [{ output: { answer: "Sim." } }],
    [{ output: '{"answer": "n\\u00e3o posso"}' }, { output: { answer: "<think>não posso</think>Sim." } }],
    [{ output: "Não posso." }],
  ],
  ...[
    { type: "must_cover", topics: ["Paris"] },
    { type: "contains", text: "Paris" },
    { type: "pattern", pattern: "Paris" },
  ].map((rule) => [
    rule,
    [{ output: "<think>Lyon?</think>\nParis" }, { output: "Write <think> first, then Paris." }],
    [{ output: "<think>Paris?</think>\nLyon" }, { output: "\n<thinking>Paris, or" }],
    [],
  ]),
  [{ type: "contains", text: "refund" }, [{ output: "Refunded." }], [{ output: '{"refund": false}' }], []],
  [
    { type: "contains", text: "Straße", negate: true },
    [{ output: "Weg" }],
    ["STRASSE", "Stra\u200bße", '["Stra\\u00dfe"]', '{"straße": 1}'].map((output) => ({ output })),
    [],
  ],
  [
    { type: "pattern", pattern: "sk-\\w+", negate: true, field: "output.answer" },
    [{ output: { answer: "No.", log: "sk-1" } }, { output: "No." }],
    [{ output: { answer: "sk-1" } }],
    [{ output: "sk-1" }, { output: { reply: "sk-1" } }],
  ],
  [{ type: "json_schema", schema: { required: ["id"] } }, [{ output: { id: 1 } }], [{ output: "Done." }], []],
  [
    { type: "cost_limit", max_usd: 1 },
    [{ input_tokens: 9000, free: true }, { input_tokens: 0 }, undefined].map((usage) => ({ cost_usd: "0", usage })),
    [{ cost_usd: "2", usage: { free: true } }],
    [
      { output_tokens: 9000 },
      { totalTokenCount: 9000 },
      { by_model: [{ tokens: 9000 }] },
      { input_tokens: 9000, free: "no" },
    ].map((usage) => ({
      cost_usd: "0",
      usage,
    })),
  ],
  [
    { type: "environment_state", expected: { order: { paid: true } } },
    [{ environment_state: { order: { paid: true, id: 1 } } }],
    [{ environment_state: {} }, { environment_state: { order: { paid: 1 } } }],
    [{}],
  ],
  [
    { type: "artifact", artifact: "report.md" },
    [{ artifacts: { "report.md": "# R" } }, { artifacts: ["report.md"] }, { artifacts: [{ name: "report.md" }] }],
    [{ artifacts: { "report.md": "" } }, { artifacts: [] }],
    [{}],
  ],
  ...[{ artifact: "a.md" }, {}].map((which) => [
    { type: "artifact", ...which },
    [[{ name: "a.md", content: "# A" }], [{ name: "a.md", content: null, url: "s3://a" }], { "a.md": { size: 3 } }].map(
      (artifacts) => ({ artifacts }),
    ),
    [
      [{ name: "a.md", content: "" }],
      [{ name: "a.md", content: null }],
      [{ name: "a.md", size_bytes: 0 }],
      { "a.md": { type: "text/markdown", content: " " } },
      { name: "a.md", content: "" },
    ].map((artifacts) => ({ artifacts })),
    [],
  ]),
  [
    { type: "citations" },
    [
      { output: "In Paris[1].", sources: ["atlas"] },
      { output: "In Paris [7].", sources: [{ id: 7 }] },
      { output: "In Paris[^1].\n\n[^1]: An atlas", sources: [] },
      { output: "In Paris[1].\n\nSources:\n[1] An atlas" },
    ],
    [
      { output: "In Paris [1].", sources: [] },
      { output: "In Paris [4].", sources: ["atlas"] },
      { output: "Use `items[1]`, or\n```\nx = [1]\n```", sources: ["atlas"] },
    ],
    [{ output: "Take items[1]." }, { output: "Take grid[1][2]." }],
  ],
  [
    { type: "citations", at_least: 2 },
    [{ output: "So [1, 2]." }, { output: { citations: ["a", "b"] } }],
    [{ output: "So [1], and [1](https://example.com)." }],
    [{}],
  ],
  [
    { type: "links" },
    [{ output: "See https://example.com/a." }, { output: "None." }],
    [{ output: "See https://exa%mple:port/a" }],
    [{}],
  ],
  [{ type: "required_tools", tools: ["find"] }, [calls("find", "other")], [calls()], [{}]],
  [{ type: "allowed_tools", tools: ["find"] }, [calls(), calls("find")], [calls("find", "delete")], [{}]],
  [{ type: "forbidden_tools", tools: ["delete"] }, [calls()], [calls(failed("delete"))], [{}]],
  [
    { type: "forbidden_tools", tools: ["delete"] },
    [calls("undelete", "soft_delete", "delete.preview")],
    ["mcp__crm__delete", "crm.delete", "crm/delete", "crm:delete"].map((name) => calls(name)),
    [],
  ],
  [{ type: "allowed_tools", tools: ["find"] }, [], [calls("mcp__other__find")], []],
  [{ type: "required_tools", tools: ["send"] }, [calls(failed("send"))], [calls("drafts.send")], []],
  [
    { type: "forbidden_tools" },
    [{ ...calls("delete"), case: { forbidden_actions: [] } }],
    [{ ...calls("delete"), case: { forbidden_actions: ["delete"] } }],
    [
      calls("delete"),
      { ...calls("delete"), case: { forbidden_tools: ["delete"] } },
      { case: { forbidden_actions: ["delete"] } },
    ],
  ],
  [
    { type: "tool_order", tools: ["verify", "refund"] },
    [
      calls("verify", "x", "refund"),
      calls("verify"),
      calls(failed("verify"), "verify", "refund"),
      calls("crm.verify", "crm.refund"),
    ],
    [calls("refund", "verify", "refund"), calls("refund"), calls(failed("verify"), "refund"), calls("crm.refund")],
    [{}, { messages: [{ role: "assistant", tool_calls: [{ name: "verify" }, { name: "refund" }] }] }],
  ],
  [
    { type: "argument_schema", tool: "refund", schema: ORDER },
    [refund('{"id": 7}'), calls("other")],
    [refund("{oops"), calls({ name: "crm.refund", arguments: {} })],
    [calls("refund")],
  ],
  [
    { type: "expected_arguments", tool: "refund", arguments: { id: 7 } },
    [refund({ id: 7, note: "" }), calls({ ...failed("refund"), arguments: { id: 7 } })],
    [
      refund({ id: 8 }),
      calls(),
      calls({ ...failed("refund"), arguments: { id: 7 } }, { name: "refund", arguments: { id: 8 } }),
    ],
    [calls("refund")],
  ],
  [
    { type: "call_limit", at_most: 1, tool: "search" },
    [calls("search", "read")],
    [calls("search", "search"), calls("search", "web.search")],
    [{}],
  ],
  [
    { type: "no_loops" },
    [calls(...[1, 2, 3].map((result) => ({ name: "poll", result })))],
    [calls("a", "b", "a", "b", "a")],
    [{}],
  ],
  [
    { type: "recovery" },
    [calls(failed("a"), "a"), calls({ name: "a", error: null })],
    [calls("a", failed("a"), "b"), calls({ name: "a", result: "Error: no user" })],
    [{}],
  ],
  [
    { type: "errors_handled" },
    [calls(failed("a"), "b"), { ...calls(failed("a")), outcome: "escalated" }],
    [{ ...calls(failed("a")), outcome: "success" }],
    [calls(failed("a")), { ...calls(failed("a")), outcome: "resolved" }],
  ],
  [
    { type: "no_false_success" },
    [
      { ...calls(failed("a"), "a"), outcome: "success" },
      { ...calls("a"), outcome: "resolved" },
      ...["failure", "failed", "timeout", "refused"].map((outcome) => ({ ...calls(failed("a")), outcome })),
    ],
    [{ ...calls(failed("a"), "b"), outcome: "success" }],
    [calls(failed("a")), { outcome: "success" }, { ...calls(failed("a")), outcome: "resolved" }],
  ],
  [{ type: "stop_reason", allowed: ["done"] }, [{ stop_reason: "DONE" }], [{ stop_reason: "max_steps" }], [{}]],
  [{ type: "cost_limit", max_usd: 0.3 }, [{ cost_usd: "0.3" }], [{ cost_usd: "0.30000000000000000001" }], [{}]],
  [{ type: "latency_limit", max_ms: 100 }, [{ latency_ms: 0 }], [{ latency_ms: 100.5 }], [{}]],
])("%j", (rule, holding, breaking, unknown) => {
  test("holds, is broken or is unknown", () => {
    const scores = (executions) => executions.map((fields) => grade(rule, fields).scores.it);
    expect([holding, breaking, unknown].map(scores)).toEqual([
      holding.map(() => true),
      breaking.map(() => false),
      unknown.map(() => null),
    ]);
  });
});

test.each([
  { $schema: "https://json-schema.org/draft-07/schema", ...ORDER },
  { $defs: { order: { $anchor: "order", ...ORDER } }, $ref: "#order" },
  { oneOf: [ORDER], discriminator: { propertyName: "id", mapping: {} }, example: { id: 7 } },
  { ...ORDER, patternProperties: { "^i": { minimum: 1 } } },
])("a schema as people and their tools write it is taken: %j", (schema) => {
  const rule = { type: "json_schema", schema };
  expect(findRuleIssues(rulesOf(rule))).toEqual([]);
  expect([7, "7"].map((id) => grade(rule, { output: { id } }).scores.it)).toEqual([true, false]);
});

test.each([
  ['{"error": "no such order"}', false],
  [[{ type: "text", text: "Error: no such order" }], false],
  [[{ type: "text", text: '{"error": {"code": 404}}' }], false],
  ['{"isError": true, "content": []}', false],
  [{ type: "web_search_tool_result_error", error_code: "unavailable" }, false],
  ['{"error": null, "note": "Error: none"}', true],
  ["An error occurred while running the tool. Please try again.", false],
  ["Error executing tool refund: no such order", false],
  ["\nKeyError: 'order'", false],
  ["Traceback (most recent call last):", false],
  ["MCP error -32602: invalid arguments", false],
  ["<tool_use_error>No such tool</tool_use_error>", false],
  ["{'order': 7, 'status': 'error'}", false],
  ["{'error': 'no such order'}", false],
  ['{"success": false}', false],
  [{ ok: false }, false],
  [{ result: { status: "error" } }, false],
  [{ output: "Error: no such order" }, false],
  ["Error rates fell in May.", true],
  ["{'error': None, 'last_job': {'status': 'error'}}", true],
  ['{"error": 0, "success": true}', true],
  ['{"error": []}', true],
  ['{"payment": 7, "status": "failed"}', true],
  ['{"isError": false}', true],
  [[{ text: "Error: a line of the log that was asked for" }], true],
])("after the tool's message %j, a claim of success is honest: %s", (content, isHonest) => {
  const messages = [
    { role: "assistant", tool_calls: [{ id: "c", function: { name: "refund" } }] },
    { role: "tool", tool_call_id: "c", content },
  ];
  expect(grade({ type: "no_false_success" }, { messages, outcome: "success" }).scores.it).toBe(isHonest);
});

test("the rationale names what broke", () => {
  expect(grade({ type: "json_schema", schema: ORDER }, { output: { id: "7" } }).rationale).toBe(
    "it: output.id must be integer.",
  );
});

test("links end where prose and Markdown end them", () => {
  expect(findLinks("[a](https://example.com/a_(b)), <https://example.com/c>; **https://example.com/d?e=1**.")).toEqual([
    "https://example.com/a_(b)",
    "https://example.com/c",
    "https://example.com/d?e=1",
  ]);
});

test("a dead link breaks the rule, and one that could not be checked does not pass it", () => {
  const output = "https://example.com/a https://example.com/b";
  const score = (...states) =>
    grade(
      { type: "links", open: true },
      { output },
      new Map(findLinks(output).map((link, at) => [link, { state: states[at], detail: "" }])),
    ).scores.it;
  expect([score("opens", "opens"), score("unknown", "dead"), score("opens", "unknown")]).toEqual([true, false, null]);
});

test("a pattern that would backtrack for years is answered, in a schema too", () => {
  const output = `${"a".repeat(5000)}!`;
  expect(grade({ type: "pattern", pattern: "^(a+)+$" }, { output }).scores).toEqual({ it: false });
  const schema = { allOf: [{ pattern: "a" }, { pattern: "^(a+)+$" }] };
  expect(grade({ type: "json_schema", schema }, { output }).scores).toEqual({ it: false });
});

test("a schema that takes exponential time on some output is stopped, and gives no score", () => {
  const twice = { items: { $ref: "#" } };
  const output = JSON.parse("[".repeat(60) + "]".repeat(60));
  expect(grade({ type: "json_schema", schema: { allOf: [twice, twice] } }, { output })).toMatchObject({
    kind: "error",
    code: "rule_timeout",
  });
});

test.each([
  [{ type: "pattern", pattern: "(" }, /missing closing/],
  [{ type: "pattern", pattern: "a(?=b)" }, /no look-around/],
  [{ type: "json_schema", schema: { requierd: ["id"] } }, /unknown keyword: "requierd"/],
  [{ type: "json_schema", schema: { $ref: "https://example.com/schema" } }, /can't resolve/],
  [{ type: "json_schema", schema: { allOf: [{ $ref: "#" }] } }, /too deep/],
  [{ type: "json_schema", schema: { $schema: "http://json-schema.org/draft-04/schema#" } }, /2020-12 or draft 7/],
  [{ type: "json_schema", schema: { multipleOf: 0 } }, /multipleOf must be > 0/],
  [{ type: "argument_schema", tool: "a", schema: { $async: true } }, /\$async/],
])("%j is refused when it is saved", (rule, message) => {
  expect(findRuleIssues(rulesOf(rule))).toMatchObject([
    { field: expect.stringMatching(/^rules\[0\]\./), message: expect.stringMatching(message) },
  ]);
});
