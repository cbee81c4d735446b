import { createMasker } from "@crivo/core/privacy/create-masker";
import { mappingsSchema } from "@crivo/core/traces/mapping";
import { expect, test } from "vitest";
import { assembleExecution } from "./assembly/assemble-execution.ts";
import { arrangeSpans } from "./assembly/tree.ts";
import { createMapper } from "./map-spans.ts";
import { decodeExport } from "./otlp/decode-export.ts";
import { agent, chat, exportOf, newTraceId, span } from "./testing/spans.ts";

function read(spans, mappings, { resource = undefined, mask = null } = {}) {
  const id = newTraceId();
  const sent = decodeExport(Buffer.from(JSON.stringify(exportOf(id, spans, resource))), "json").traces.get(id);
  const nodes = arrangeSpans(createMapper(mappingsSchema.parse(mappings), mask)(sent));
  const result = assembleExecution(id, nodes, {
    judgeOpening: "\0",
    price: ([{ model }]) => (model ? "1" : undefined),
  });
  return result.execution ?? result;
}

test("mappings make a whole execution of spans that follow no convention", () => {
  const spans = [
    span(1, 0, { request: { turns: [{ text: "Refund 8" }] }, answer: "Refunded.", thread: 77, status: "OK" }),
    span(2, 1, { type: "llm", engine: "m", used: { in: 120, out: 8 }, answer: "Let me look." }),
    span(3, 1, { fn: "refund", args: { order: 8 }, answer: { done: true } }),
    span(4, 1, { type: "llm", engine: "m", used: { in: 30, out: 2 } }),
  ];
  expect(read(spans, [])).toEqual({ skipped: "no_run" });
  const mappings = [
    { field: "input", attribute: "request", path: "turns.0.text" },
    { field: "output", attribute: "answer" },
    { field: "conversation_id", attribute: "thread" },
    { field: "outcome", attribute: "status", values: { OK: "success" } },
    { field: "agent", attribute: "bot" },
    { field: "version", attribute: "build" },
    { field: "environment", value: "staging", service: "shop" },
    { field: "kind", attribute: "type", values: { llm: "model" } },
    { field: "model", attribute: "engine" },
    { field: "input_tokens", attribute: "used", path: "in" },
    { field: "output_tokens", attribute: "used", path: "out" },
    { field: "tool_name", attribute: "fn" },
    { field: "tool_arguments", attribute: "args" },
    { field: "tool_result", attribute: "answer" },
  ];
  expect(read(spans, mappings, { resource: { "service.name": "shop", bot: "refunds", build: 12 } })).toMatchObject({
    ...{ agent: "refunds", version: "12", environment: "staging", outcome: "success", conversation_id: "77" },
    ...{ input: "Refund 8", output: "Refunded.", usage: { input_tokens: 150, output_tokens: 10 }, cost_usd: "1" },
    tool_calls: [{ name: "refund", arguments: { order: 8 }, result: { done: true } }],
    otlp: { gaps: [] },
  });
});

test("a mapping overrules a convention, yields to an attribute set by hand, and keeps to its service and span", () => {
  const spans = (more) => [
    span(1, 0, { final: "Mapped", ...more }),
    span(2, 1, agent({ "gen_ai.agent.name": "help" })),
    span(3, 2, chat("Said")),
  ];
  const output = { field: "output", attribute: "final" };
  expect(read(spans(), [output])).toMatchObject({
    agent: "help",
    output: "Mapped",
    otlp: { sender: "OpenTelemetry GenAI" },
  });
  expect(read(spans({ "crivo.output": "By hand" }), [output]).output).toBe("By hand");
  for (const miss of [{ service: "other" }, { span: "span 2" }, { path: "text" }, { attribute: "constructor" }])
    expect(read(spans(), [{ ...output, ...miss }]).output).toBe("Said");
});

test("a mapping can't bring masked text into a name, which masking leaves alone", () => {
  const mask = createMasker({ kinds: ["email"], patterns: [], fields: [] });
  const mappings = ["agent", "version", "conversation_id"].map((field) => ({ field, attribute: "user" }));
  const execution = read([span(1, 0, chat("a", { user: "someone@example.com" }))], mappings, { mask });
  expect(execution).toMatchObject({ agent: "support", version: "v1", conversation_id: undefined });
});

test.each([
  [{ field: "input" }, "attribute"],
  [{ field: "kind", value: "evaluator" }, "value"],
  [{ field: "kind", value: "llm", span: "call" }, "value"],
  [{ field: "kind", attribute: "type", values: { a: "llm" } }, "values"],
  [{ field: "input", attribute: "a", path: "x..y" }, "path"],
])("the mapping %j is refused for its %s", (mapping, key) => {
  expect(mappingsSchema.safeParse([mapping]).error.issues.map(({ path }) => path)).toEqual([[0, key]]);
});
