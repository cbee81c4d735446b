import { executionSchema } from "@crivo/core/executions/execution";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { assemble } from "../../testing/assemble.ts";
import { chat, span } from "../../testing/spans.ts";

const human = (content) => ({ type: "human", content });
const ai = (content, ...tool_calls) => ({ type: "ai", content, tool_calls });
const REFUND = { name: "refund", args: { order: 7 }, id: "c1", type: "tool_call" };

const run = (kind, input, output, metadata = {}) => ({
  "langsmith.span.kind": kind,
  "langsmith.trace.name": "run",
  "gen_ai.prompt": input,
  "gen_ai.completion": output,
  ...Object.fromEntries(Object.entries(metadata).map(([key, value]) => [`langsmith.metadata.${key}`, value])),
});
const graph = (input, output) => run("chain", input, output, { ls_integration: "langgraph" });
const node = (input, output) => run("chain", input, output, { langgraph_node: "n" });
const model = (message) => run("llm", { messages: [[human("A template")]] }, { generations: [[{ message }]] });
const thrown = (message, type = "Exception") => ({
  status: { code: 2, message },
  events: [
    { name: "exception", attributes: span(1, 0, { "exception.type": type, "exception.message": message }).attributes },
  ],
});
const at = (start, end) => ({
  startTimeUnixNano: span(start, 0).startTimeUnixNano,
  endTimeUnixNano: span(end, 0).endTimeUnixNano,
});

/** A graph with a node for each update, the first of which calls a model. */
function play(before, ...updates) {
  const nodes = updates.map((update, n) => span(n + 3, 1, node(before, update)));
  return assemble([
    span(1, 0, graph(before, Object.assign({}, before, ...updates))),
    ...nodes,
    span(9, 3, model(ai("A draft"))),
  ]);
}

const HISTORY = [human("Earlier?"), ai("Earlier.")];
const ASKED = [...HISTORY, human("Now?")];
const DRAFTED = { messages: [...ASKED, ai("A draft")] };

test.each([
  ["a named field", { question: "Now?" }, [{ context: ["x"] }, { answer: "Yes." }], "Yes."],
  ["the only field written", { question: "Now?", tier: "gold" }, [{ letter: "Yes." }], "Yes."],
  ["all fields written", { question: "Now?" }, [{ letter: "Yes." }, { grade: 5 }], { letter: "Yes.", grade: 5 }],
  ["a guardrail's message", { messages: ASKED }, [DRAFTED, { messages: [...ASKED, ai("No.")] }], "No."],
  ["a field written after the messages", { messages: ASKED }, [DRAFTED, { response: "Yes." }], "Yes."],
  ["a message written after the field", { messages: ASKED }, [{ response: "raw" }, DRAFTED], "A draft"],
  ["a final report", { messages: ASKED }, [{ final_report: "Yes." }, DRAFTED], "Yes."],
  ["not an earlier turn's message", { question: "Now?", messages: HISTORY }, [{ route: "end" }], undefined],
  ["not an earlier turn's field", { messages: ASKED, structured_response: { a: 1 } }, [{ route: "end" }], undefined],
])("a graph's answer is %s", (_, before, updates, output) => {
  const execution = play(before, ...updates);
  expect([execution.input, execution.output]).toEqual(["Now?", output]);
  expect(execution.otlp.gaps).toEqual(output ? [] : ["output_missing"]);
});

test("a chain's structured answer stays whole, and the call that carried it is no tool's", () => {
  const answer = { question: "Now?", answer: "Yes.", sure: true };
  const reply = ai("", { name: "Answer", args: answer, id: "c1" });
  const execution = assemble([
    span(1, 0, run("chain", { question: "Now?" }, answer)),
    span(2, 1, model(reply)),
    span(3, 1, run("parser", { input: reply }, answer), { name: "PydanticToolsParser" }),
  ]);
  expect(execution).toMatchObject({ input: "Now?", output: answer, tool_calls: [] });
});

test("a call that a node refuses without running a tool has failed", () => {
  const refusal = { type: "tool", tool_call_id: "c1", content: "No such tool", status: "error" };
  const execution = assemble([
    span(1, 0, graph({}, {})),
    span(2, 1, model(ai("", REFUND))),
    span(3, 1, node({}, { messages: [refusal] })),
  ]);
  expect(execution.tool_calls).toEqual([{ id: "c1", name: "refund", arguments: { order: 7 }, error: "No such tool" }]);
});

test.each([
  ["(Interrupt(value='Sure?'),)", "langgraph.errors.GraphInterrupt", "paused", false],
  ["GraphInterrupt((Interrupt(value='Sure?'),))", "Exception", "paused", false],
  ["[\n  {}\n]\n\nGraphInterrupt: [\n  {}\n]\n    at interrupt", "Exception", "paused", false],
  ["\n\nParentCommand\n    at invoke", "Exception", undefined, false],
  ["ValueError('GraphInterrupt(')", "Exception", undefined, true],
  ["GraphInterrupt: as a user typed it", "ValueError", undefined, true],
])("a tool that throws %j as %s", (message, type, stop_reason, isFailure) => {
  const execution = assemble([
    span(1, 0, graph({ messages: ASKED }, { messages: [...ASKED, ai("", REFUND)] }), at(1, 9)),
    span(2, 1, run("tool", REFUND.args, {}), { name: "refund", ...thrown(message, type) }),
    span(3, 1, model(ai("From another branch"))),
  ]);
  expect(execution.stop_reason).toBe(stop_reason);
  expect(["errors" in execution, "error" in execution.tool_calls[0]]).toEqual([isFailure, isFailure]);
});

test("an interrupt is a pause under any tracer", () => {
  const tool = { "openinference.span.kind": "TOOL", "tool.name": "ask" };
  const execution = assemble([
    span(1, 0, chat("Wait.")),
    span(2, 1, tool, thrown("", "langgraph.errors.GraphInterrupt")),
  ]);
  expect(execution).toMatchObject({ stop_reason: "paused", tool_calls: [{ name: "ask" }] });
  expect(execution.errors).toBeUndefined();
});

test("a chain that fails under a web server's sound span has crashed, and its draft is no answer", () => {
  const failed = span(2, 1, run("chain", { input: "Now?" }, {}), { ...thrown("ValueError()"), ...at(2, 4) });
  const execution = assemble([span(1, 0), failed, span(3, 2, model(ai("A draft")))]);
  expect([execution.outcome, execution.input, execution.output]).toEqual(["error", "Now?", undefined]);
});

test("a graph that calls no model is a run only if it was asked something", () => {
  const alone = (input, output) => assemble([span(1, 0, graph(input, output)), span(2, 1, node(input, output))]);
  expect(alone({ messages: ASKED }, { messages: [...ASKED, ai("Blocked.")] }).output).toBe("Blocked.");
  expect(alone({ docs: ["a", "b"] }, { docs: [] })).toBe("no_run");
});

test("a state that a limit has cut short is never the answer", () => {
  const cut = { "openinference.span.kind": "CHAIN", "output.value": '{"messages": [{"content": "Earlier' };
  const scope = { name: "openinference.instrumentation.langchain" };
  expect(assemble([span(1, 0, cut), span(2, 1, chat("Yes."))], undefined, scope).output).toBe("Yes.");
});

test("a model call that its client's instrumentation records too counts once, and two like calls twice", () => {
  const own = { ...model(ai("", REFUND)), "gen_ai.usage.input_tokens": 100, "gen_ai.usage.output_tokens": 10 };
  const beside = (name) =>
    assemble([span(1, 0), span(2, 1, own, { name: "ChatOpenAI", ...at(2, 4) }), span(3, 1, own, { name })]);
  expect(beside("ChatCompletion")).toMatchObject({ usage: { output_tokens: 10 }, tool_calls: [{ name: "refund" }] });
  expect(beside("ChatOpenAI").usage.output_tokens).toBe(20);
});

test("whatever a tracer's attributes hold, the result is a valid execution", () => {
  const key = fc.constantFrom(
    ..."messages content role type data kwargs args tags inputs outputs output update goto resume id lc name".split(
      " ",
    ),
    ..."tool_calls tool_call_id status generations message question answer structured_response toString".split(" "),
  );
  const leaf = fc.constantFrom(
    null,
    1,
    "",
    "ai",
    "tool",
    "user",
    "error",
    "tool_call",
    "\0",
    human("a"),
    ai("", REFUND),
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      leaf,
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(key, tie("value"), { maxKeys: 4 }),
    ),
  }));
  const sides = (kindKey, kinds, input, output, nodeKey) =>
    fc.record(
      {
        [kindKey]: fc.constantFrom(...kinds.split(" ")),
        [input]: value,
        [output]: value,
        [nodeKey]: fc.constant({ langgraph_node: "n" }),
      },
      { requiredKeys: [kindKey, input, output] },
    );
  const observation = (field) => `langfuse.observation.${field}`;
  const tracers = {
    langsmith: sides(
      "langsmith.span.kind",
      "chain llm tool retriever",
      "gen_ai.prompt",
      "gen_ai.completion",
      "langsmith.metadata.langgraph_node",
    ),
    "langfuse-sdk": sides(
      observation("type"),
      "agent generation tool retriever",
      observation("input"),
      observation("output"),
      observation("metadata.langgraph_node"),
    ),
    "openinference.instrumentation.langchain": sides(
      "openinference.span.kind",
      "CHAIN LLM TOOL",
      "input.value",
      "output.value",
      "metadata",
    ),
    "opentelemetry.instrumentation.langchain": sides(
      "traceloop.span.kind",
      "workflow tool",
      "traceloop.entity.input",
      "traceloop.entity.output",
      "traceloop.association.properties.langgraph_node",
    ),
  };
  const json = { "input.mime_type": "application/json", "output.mime_type": "application/json" };
  for (const [name, attributes] of Object.entries(tracers)) {
    const property = fc.property(fc.array(attributes, { minLength: 1, maxLength: 4 }), (all) => {
      const spans = all.map((one, n) => span(n + 1, Math.min(n, 1), { ...json, ...one }));
      executionSchema.parse(assemble([...spans, span(9, 1, chat("a"))], undefined, { name }));
    });
    fc.assert(property);
  }
});

test("a tool whose result is hidden may have failed, since a handled failure leaves its span sound", () => {
  const hidden = (kind) => ({ "langsmith.span.kind": kind, "langsmith.trace.name": "refund" });
  const spans = [span(1, 0, graph({ messages: [human("Refund 7")] }, {})), span(2, 1, model(ai("", REFUND)))];
  const refund = (more = {}) => span(3, 1, hidden("tool"), { name: "refund", ...more });
  const kindsOf = (...more) => assemble([...spans, ...more]).trajectory_gaps?.map(({ kind }) => kind);
  expect(kindsOf(refund())).toEqual(["result_missing"]);
  expect(kindsOf(refund(thrown("The gateway is down.")))).toBeUndefined();
  expect(kindsOf(refund(thrown("Approve?", "GraphInterrupt")))).toBeUndefined();

  const told = { messages: [[ai("", REFUND), { type: "tool", tool_call_id: "c1", content: "Refunded" }]] };
  expect(kindsOf(refund(), span(4, 1, run("llm", told, { generations: [[{ message: ai("Done") }]] })))).toBeUndefined();
});
