import { MAX_EXECUTION_BYTES, readExecution } from "@crivo/core/executions/execution";
import { readTrajectory, showTrajectory } from "@crivo/core/executions/read-trajectory";
import { hasFailed } from "@crivo/core/executions/trajectory";
import { EXCHANGE, MESSAGE_FORMS } from "@crivo/core/testing/message-forms";
import { parseJson } from "@crivo/core/values/json";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { decodeExport } from "../otlp/decode-export.ts";
import { readPart, writePart } from "../part.ts";
import { agent, chat, exportOf, said, span, tool } from "../testing/spans.ts";
import { assembleExecution } from "./assemble-execution.ts";
import { arrangeSpans } from "./tree.ts";

const ID = "ab".repeat(16);

function assemble(spans, resource = undefined) {
  const { traces } = decodeExport(Buffer.from(JSON.stringify(exportOf(ID, spans, resource))), "json");
  const nodes = arrangeSpans(readPart(writePart(traces.get(ID))));
  const assembled = assembleExecution(ID, nodes, { judgeOpening: "You judge", price: () => undefined });
  return assembled.skipped ?? parseJson(assembled.content);
}

const asks = (...calls) => ({
  "gen_ai.output.messages": [{ role: "assistant", parts: calls.map((call) => ({ type: "tool_call", ...call })) }],
});

test("OpenLLMetry's decorators and its flattened messages are read, in numeric order", () => {
  const history = Array.from({ length: 12 }, (_, n) => [
    [`gen_ai.prompt.${n}.role`, n % 2 ? "user" : "assistant"],
    [`gen_ai.prompt.${n}.content`, `turn ${n}`],
  ]);
  const entity = (kind, name, input, output) => ({
    "traceloop.span.kind": kind,
    "traceloop.entity.name": name,
    "traceloop.entity.input": input,
    "traceloop.entity.output": JSON.stringify(output),
    "traceloop.association.properties.session_id": "s-1",
  });
  const execution = assemble([
    span(1, 0, entity("workflow", "refunds", { args: ["Refund order 7"], kwargs: {} }, "Refunded.")),
    span(2, 1, {
      "llm.request.type": "chat",
      ...Object.fromEntries(history.flat().sort()),
      "gen_ai.completion.0.tool_calls.0.id": "c1",
      "gen_ai.completion.0.tool_calls.0.name": "refund",
      "gen_ai.completion.0.tool_calls.0.arguments": '{"order":7}',
      "gen_ai.usage.prompt_tokens": "50",
      "gen_ai.usage.completion_tokens": 5,
    }),
    span(3, 1, entity("tool", "refund", { args: [], kwargs: { order: 7 } }, { ok: true })),
  ]);
  expect(execution).toMatchObject({
    agent: "refunds",
    conversation_id: "s-1",
    input: "Refund order 7",
    output: "Refunded.",
    tool_calls: [{ id: "c1", name: "refund", arguments: { order: 7 }, result: { ok: true } }],
    usage: { input_tokens: 50, output_tokens: 5 },
  });
  expect(execution.messages.slice(0, 12).map(({ content }) => content)).toEqual(history.map((_, n) => `turn ${n}`));
});

test("OpenInference's agents, retrievers and failed tools are read, and its evaluators left out", () => {
  const kind = (name, more) => ({ "openinference.span.kind": name, ...more });
  const model = (text) => kind("LLM", { "llm.output_messages.0.message.content": text, "llm.token_count.prompt": 9 });
  expect(
    assemble([
      span(1, 0, kind("AGENT", { "agent.name": "docs", "input.value": "Why?", metadata: { plan: "pro" } })),
      span(2, 1, kind("RETRIEVER", { "retrieval.documents.0.document.content": "Because." })),
      span(3, 1, kind("TOOL", { "tool.name": "open", "input.value": '{"page":1}' }), {
        status: { code: 2, message: "Gone" },
      }),
      span(4, 1, model("Because.")),
      span(5, 1, kind("EVALUATOR")),
      span(6, 5, model("Correct.")),
    ]),
  ).toMatchObject({
    agent: "docs",
    outcome: "unknown",
    input: "Why?",
    output: "Because.",
    sources: [{ content: "Because." }],
    tool_calls: [{ name: "open", arguments: { page: 1 }, error: "Gone" }],
    errors: [{ message: "Gone" }],
    usage: { input_tokens: 9 },
    metadata: { plan: "pro" },
  });
});

test("what was not recorded is unknown, and what was empty is empty", () => {
  const bare = assemble([span(1, 0, { "gen_ai.operation.name": "chat" }, { droppedAttributesCount: 3 })]);
  for (const field of ["input", "output", "messages", "tool_calls", "usage"]) expect(bare).not.toHaveProperty(field);
  expect(bare.otlp.gaps).toEqual(["attributes_dropped", "input_missing", "output_missing", "calls_unknown"]);
  expect(assemble([span(1, 0, chat(""))])).toMatchObject({ output: "", tool_calls: [] });
  expect(
    assemble([span(1, 0, { "openinference.span.kind": "LLM", "output.value": "__REDACTED__" })]),
  ).not.toHaveProperty("output");

  const partly = assemble([
    span(1, 0, agent()),
    span(2, 1, chat("a")),
    span(3, 1, { "gen_ai.operation.name": "chat" }),
  ]);
  for (const field of ["output", "tool_calls", "usage"]) expect(partly).not.toHaveProperty(field);
});

test("an agent's own total stands for model calls that have none", () => {
  const spans = [
    span(1, 0, agent({ "gen_ai.usage.input_tokens": 7 })),
    span(2, 1, { "gen_ai.operation.name": "chat" }),
  ];
  expect(assemble(spans).usage).toEqual({ input_tokens: 7 });
});

test("a call counts once, however many spans tell of it, and a model inside a tool doesn't answer the user", () => {
  const request = asks({ id: "a", name: "find", arguments: { q: 1 } }, { id: "b", name: "find", arguments: { q: 2 } });
  const execution = assemble([
    span(1, 0, agent()),
    span(2, 1, chat("", request)),
    span(3, 2, chat("", request)),
    span(4, 1, tool("find", { "gen_ai.tool.call.arguments": { q: 2 }, "gen_ai.tool.call.result": "two" })),
    span(5, 1, tool("find", { "gen_ai.tool.call.id": "a", "gen_ai.tool.call.result": "one" })),
    span(6, 1, chat("Done.")),
    span(7, 1, tool("log")),
    span(8, 7, chat("A summary for the log.")),
  ]);
  expect(execution).toMatchObject({
    output: "Done.",
    tool_calls: [{ id: "a", result: "one" }, { id: "b", result: "two" }, { name: "log" }],
    usage: { input_tokens: 300 },
  });
});

test("the input is the user's latest message, and long numbers keep their digits", () => {
  const history = [said("user", "Hello"), said("assistant", "Hi"), said("user", "Cancel it")];
  const execution = assemble([
    span(1, 0, chat("Done", { "gen_ai.input.messages": history })),
    span(2, 1, tool("cancel", { "gen_ai.tool.call.arguments": '{"id":9007199254740993}' })),
  ]);
  expect(execution.input).toBe("Cancel it");
  expect(JSON.stringify(execution.tool_calls[0].arguments)).toBe('{"id":9007199254740993}');
});

test("attribute names stay plain data", () => {
  const names = ["__proto__", "__proto__.x", "constructor.prototype.y"];
  const prefixes = ["", "crivo.metadata.", "gen_ai.prompt.0."];
  const attributes = Object.fromEntries(prefixes.flatMap((prefix) => names.map((name) => [prefix + name, "v"])));
  const { metadata } = assemble([span(1, 0, { "llm.request.type": "chat", ...attributes })]);
  expect(Object.entries(metadata)).toEqual(names.map((name) => [name, "v"]));
  expect([{}.x, {}.y]).toEqual([undefined, undefined]);
});

test("order and repeats change nothing", () => {
  const spans = [
    span(1, 0, agent()),
    span(2, 1, chat("", asks({ name: "t" }))),
    span(3, 1, tool("t")),
    span(4, 1, chat("b")),
  ];
  fc.assert(
    fc.property(fc.shuffledSubarray([...spans, ...spans], { minLength: 8 }), (shuffled) => {
      expect(assemble(shuffled)).toEqual(assemble(spans));
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("a cycle, and a chain deeper than the stack, are assembled", () => {
  expect(assemble([span(1, 2, chat("a")), span(2, 1), span(3, 3)]).otlp).toMatchObject({
    spans: 3,
    gaps: ["root_missing"],
  });
  const chain = Array.from({ length: 20_000 }, (_, n) => span(n + 1, n, n === 19_999 ? chat("deep") : {}));
  expect(assemble(chain).output).toBe("deep");
});

test("a run too large to store loses its largest fields, and says so", () => {
  const execution = assemble([
    span(1, 0, chat("kept")),
    span(2, 1, tool("read", { "gen_ai.tool.call.result": "x".repeat(MAX_EXECUTION_BYTES) })),
  ]);
  expect(execution).toMatchObject({ output: "kept", otlp: { gaps: ["too_large"] } });
});

test("whatever the conventions' attributes hold, the result is a valid execution", () => {
  const names = fc.constantFrom(
    ..."crivo.agent crivo.outcome crivo.version session.id metadata input.value output.value ai.prompt".split(" "),
    ..."ai.prompt.messages ai.response.toolCalls ai.response.object ai.toolCall.name tool.name".split(" "),
    ..."gen_ai.input.messages gen_ai.output.messages gen_ai.system_instructions gen_ai.tool.name".split(" "),
    ..."gen_ai.usage.input_tokens gen_ai.prompt.0.content gen_ai.completion.0.tool_calls.0.name llm.cost.total".split(
      " ",
    ),
    ..."traceloop.entity.input llm.input_messages.0.message.role llm.output_messages.0.message.content".split(" "),
  );
  const junk = fc.oneof(
    fc.jsonValue({ maxDepth: 3 }),
    fc.constantFrom("", "\0", "\ud800", "..", "İ".repeat(300), -1, 0.5),
  );
  const messages = fc.array(
    fc.record({
      role: junk,
      parts: fc.oneof(
        junk,
        fc.array(
          fc.record({ type: fc.constantFrom("text", "tool_call", "tool-result"), name: junk, id: junk, content: junk }),
        ),
      ),
    }),
  );
  const kinds = fc.constantFrom(
    ...["LLM", "TOOL", "AGENT"].map((kind) => ({ "openinference.span.kind": kind })),
    ...["ai.toolCall", "ai.streamText.doStream"].map((id) => ({ "ai.operationId": id })),
    { "llm.request.type": "chat" },
    chat("a"),
    tool("t"),
  );
  const attributes = fc
    .tuple(kinds, fc.dictionary(names, fc.oneof(junk, messages)))
    .map((both) => Object.assign({}, ...both));
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(4), attributes), { maxLength: 4 }), (given) => {
      const execution = assemble([span(9, 0, agent()), ...given.map(([parent, one], n) => span(n + 1, parent, one))]);
      expect(readExecution(execution)).toMatchObject({ ok: true });
    }),
    { seed: 2, numRuns: 150 },
  );
});

const replying = (reply) => assemble([span(1, 0, chat("", { "gen_ai.output.messages": reply }))]);

test.each(Object.entries(MESSAGE_FORMS))("an agent's reply is read as its messages would be: %s", (_, messages) => {
  const reply = messages.slice(messages.findIndex((message) => JSON.stringify(message).includes(EXCHANGE.input)) + 1);
  const execution = assemble([span(1, 0, agent({ "gen_ai.output.messages": reply }))]);
  expect(execution).toMatchObject({
    output: EXCHANGE.output,
    tool_calls: [{ name: "cancel", arguments: { order: 7 } }],
  });
  expect(hasFailed(execution.tool_calls[0])).toBe(true);
  expect(readTrajectory(execution).gaps).toEqual([]);
});

test("a call is found in JSON that Python wrote, in an event's blocks and in flattened legacy fields", () => {
  const python =
    '[{"role":"assistant","parts":[{"type":"tool_call","name":"pay","arguments":{"a":NaN,"b":"NaN \\" x"}}]}]';
  expect(replying(python).tool_calls).toEqual([{ name: "pay", arguments: { a: "NaN", b: 'NaN " x' } }]);

  const message = JSON.stringify([{ text: "Paying." }, { toolUse: { toolUseId: "c", name: "pay", input: {} } }]);
  const events = [{ name: "gen_ai.choice", attributes: [{ key: "message", value: { stringValue: message } }] }];
  for (const one of [
    span(1, 0, { "gen_ai.operation.name": "chat" }, { events }),
    span(1, 0, { "openinference.span.kind": "LLM", "llm.output_messages.0.message.function_call_name": "pay" }),
    span(1, 0, { "llm.request.type": "chat", "gen_ai.completion.0.function_call.name": "pay" }),
  ]) {
    expect(assemble([one])).toMatchObject({
      tool_calls: [{ name: "pay" }],
      trajectory_gaps: [{ kind: "result_missing" }],
    });
  }
});

test.each([
  [{ "gen_ai.operation.name": "chat", "gen_ai.output.messages": '[{"role":"assistant","parts":[{"ty' }, "cut short"],
  [chat("", { "gen_ai.output.messages": [{ role: "assistant", parts: [{ type: "invoke" }] }] }), '"invoke"'],
  [chat("", asks({ id: "c" })), "no name"],
  [chat("", { "gen_ai.output.messages": [] }), "does not record"],
  [{ "ai.operationId": "ai.generateText.doGenerate", "ai.response.toolCalls": '[{"toolN' }, "not valid JSON"],
  [{ "llm.request.type": "chat", "gen_ai.completion.0.finish_reason": "tool_calls" }, "no tool call that can be read"],
  [
    { "openinference.span.kind": "LLM", "llm.output_messages.0.message.contents.0.message_content.type": "tool_use" },
    "no name",
  ],
  [
    { "gen_ai.operation.name": "chat", "gen_ai.input.messages": [said("user", "Hi"), said("assistant", "Hi")] },
    "does not record",
  ],
])("a reply that can't be read is not one without calls: %j", (attributes, why) => {
  expect(showTrajectory(assemble([span(1, 0, attributes)]))).toEqual({
    tool_calls: undefined,
    trajectory_gaps: [{ kind: expect.any(String), reason: expect.stringContaining(why) }],
  });
});

test("a failure that only the next prompt shows is the call's, with or without an id", () => {
  for (const id of ["c", undefined]) {
    const result = { role: "tool", tool_call_id: id, name: "pay", status: "error", content: "Declined" };
    const execution = assemble([
      span(1, 0, agent()),
      span(2, 1, chat("", asks({ id, name: "pay" }))),
      span(3, 1, chat("Sorry.", { "gen_ai.input.messages": [result] })),
    ]);
    expect(readTrajectory(execution)).toEqual({ calls: [{ id, name: "pay", error: "Declined" }], gaps: [] });
  }
});
