import { expect, test } from "vitest";
import { readCapture } from "./capture.ts";
import { compare } from "./compare.ts";
import { assembleTake } from "./replay.ts";

const takes = readCapture("pydantic-ai");
const gap = (name) => ({ spans: 1, gaps: [name] });

test.each([
  ["turns", "output", (run) => ({ output: { messages: [run.input, run.output] } })],
  ["turns", "input", () => ({ input: undefined, otlp: gap("input_missing") })],
  ["turns", "conversation id", () => ({ conversation_id: undefined })],
  ["turns", "version", () => ({ version: "2.85.0" })],
  ["parallel", "tool calls", (run) => ({ tool_calls: [...run.tool_calls, ...run.tool_calls] })],
  ["parallel", "tool calls", () => ({ otlp: gap("calls_unknown") })],
  [
    "parallel",
    "tool results",
    (run) => ({ tool_calls: run.tool_calls.map((call) => ({ ...call, result: undefined })) }),
  ],
  ["parallel", "input tokens", (run) => ({ usage: { ...run.usage, input_tokens: 2 * run.usage.input_tokens } })],
  ["parallel", "output tokens", (run) => ({ usage: { input_tokens: run.usage.input_tokens } })],
  ["failure", "tool failure", (run) => ({ tool_calls: [{ ...run.tool_calls[0], error: undefined, result: "ok" }] })],
  ["pause", "pause", () => ({ stop_reason: undefined })],
  ["crash", "crash", () => ({ outcome: "unknown", otlp: gap("output_missing") })],
])("in %s, a misreading of the %s is found, and never put down to the sender", (scenario, aspect, spoil) => {
  const take = takes.find(({ truth }) => truth.scenario === scenario);
  const [run] = assembleTake(take);
  expect(compare({}, take, [run])).toEqual({ wrong: [], unexported: [] });
  expect(compare({}, take, [{ ...run, ...spoil(run) }]).wrong).toContainEqual(expect.stringMatching(`^${aspect}: `));
});
