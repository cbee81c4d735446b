import { expect, test } from "vitest";
import { assembleExecution } from "../assembly/assemble-execution.ts";
import { arrangeSpans } from "../assembly/tree.ts";
import { readExports } from "../otlp/read-exports.ts";
import { exportOf, logsOf, record, span, until } from "../testing/spans.ts";

const ID = "ab".repeat(16);
const scope = { name: "com.anthropic.claude_code" };

function read(spans, records) {
  const [traces, logs] = [exportOf(ID, [span(1, 0, RUN, until(9)), ...spans]), logsOf(ID, records)];
  Object.assign(traces.resourceSpans[0].scopeSpans[0], { scope });
  Object.assign(logs.resourceLogs[0].scopeLogs[0], { scope });
  const saved = [traces, logs].map((request) => ({ body: Buffer.from(JSON.stringify(request)), encoding: "json" }));
  const nodes = arrangeSpans(readExports(saved).traces.get(ID));
  const { content, awaitsLogs } = assembleExecution(ID, nodes, { judgeOpening: "\0", price: () => undefined });
  const { output, stop_reason, tool_calls, otlp } = JSON.parse(content);
  return { output, stop_reason, tool_calls, gaps: otlp.gaps, awaitsLogs };
}

const RUN = { "span.type": "interaction", user_prompt: "Cancel order 7." };
const model = (number, stop_reason) => span(number, 1, { "span.type": "llm_request", stop_reason });
const tool = (number) => span(number, 1, { "span.type": "tool", tool_name: "cancel", tool_use_id: "c1" });
function log(second, name, told) {
  const { attributes, endTimeUnixNano } = span(second, 0, told);
  return record(1, name, {}, { attributes, timeUnixNano: endTimeUnixNano });
}
const hook = (second, num_blocking = "0") =>
  log(second, "hook_execution_complete", { hook_name: "PreToolUse:cancel", num_blocking });
const result = (second, more = {}) => log(second, "tool_result", { tool_use_id: "c1", success: "true", ...more });
const answer = (second, response) => log(second, "assistant_response", { response });

test("a call that a hook deferred is a pause, before its approval and after", () => {
  const paused = { stop_reason: "paused", output: { waiting_for_a_person: [{ name: "cancel" }] }, gaps: [] };
  expect(read([model(2, "tool_use")], [hook(2)])).toEqual({
    ...paused,
    tool_calls: [{ name: "cancel" }],
    awaitsLogs: "no",
  });
  const approved = [hook(2), hook(19), result(20, { tool_input: '{"order": 7}' })];
  expect(read([model(2, "tool_use"), tool(20)], approved)).toMatchObject({
    stop_reason: "paused",
    output: { waiting_for_a_person: [{ name: "cancel" }] },
    tool_calls: [{ id: "c1", name: "cancel", arguments: { order: 7 } }],
    gaps: [],
  });
});

test("a run that ends at a call which ran, was blocked or had no hook is no pause", () => {
  const ran = read([model(2, "tool_use"), tool(3)], [hook(2), result(3)]);
  expect(ran).toMatchObject({ stop_reason: undefined, gaps: ["output_missing"], awaitsLogs: "no" });
  for (const records of [[hook(2, "1")], [], [hook(1)]]) {
    expect(read([model(2, "tool_use")], records)).toMatchObject({ stop_reason: undefined, output: undefined });
  }
});

test("the record of another hook is no lost content", () => {
  const other = { ...log(1, "hook_execution_complete", { hook_name: "SessionStart:startup" }), spanId: "" };
  const request = logsOf(ID, [other]);
  Object.assign(request.resourceLogs[0].scopeLogs[0], { scope });
  const { dropped } = readExports([{ body: Buffer.from(JSON.stringify(request)), encoding: "json" }]);
  expect(dropped).toMatchObject([{ reason: "not_gen_ai" }]);
});

test("what was said before a tool is not the answer while the answer's record is on its way", () => {
  const spans = [model(2, "tool_use"), tool(3), model(4, "end_turn")];
  const early = [answer(2, "Let me look."), result(3)];
  expect(read(spans, early)).toMatchObject({ output: undefined, awaitsLogs: "surely" });
  expect(read(spans, [...early, answer(4, "Done.")])).toMatchObject({ output: "Done.", awaitsLogs: "no" });
});

test("records that came without content are not missing", () => {
  const spans = [model(2, "tool_use"), tool(3), model(4, "end_turn")];
  expect(read(spans, [result(3), answer(4, "<REDACTED>")])).toMatchObject({
    gaps: ["output_missing"],
    awaitsLogs: "no",
  });
  expect(read(spans, [answer(4, "Done.")])).toMatchObject({ gaps: ["logs_missing"], awaitsLogs: "surely" });
});
