import { expect, test } from "vitest";
import { assemble } from "../testing/assemble.ts";
import { agent, chat, said, span } from "../testing/spans.ts";

const read = (spans: object[], resource?: object) =>
  assemble([span(1, 0, agent()), ...spans], resource, { name: "strands.telemetry.tracer" });

test.each([
  [{ "service.name": "strands-agents", "service.version": "1.4.0" }, undefined],
  [{ "service.name": "support", "service.version": "1.70.0" }, undefined],
  [{ "service.name": "support", "service.version": "1.70.0", "crivo.version": "1.12.0" }, "1.12.0"],
  [{ "service.name": "support", "service.version": "1.4.0" }, "1.4.0"],
])("Strands' own version is not the agent's: %j", (resource, version) => {
  expect(read([span(2, 1, chat("Hi"))], resource).version).toBe(version);
});

test("a call that was stopped before it ran has failed", () => {
  const reply = { role: "assistant", parts: [{ type: "tool_call", id: "a", name: "refund" }] };
  const result = { role: "user", parts: [{ type: "tool_call_response", id: "a", response: [{ text: "Denied" }] }] };
  const run = read([
    span(2, 1, chat("", { "gen_ai.output.messages": [reply] })),
    span(3, 1, chat("Sorry", { "gen_ai.input.messages": [said("user", "Refund it"), reply, result] })),
  ]);
  expect(run.tool_calls).toMatchObject([{ name: "refund", error: "Denied" }]);
});

test("redacted content is missing, and not the run's text", () => {
  const hidden = { "gen_ai.input.messages": "[REDACTED]", "gen_ai.output.messages": "[REDACTED]" };
  expect(read([span(2, 1, chat("", hidden))]).otlp.gaps).toEqual(["input_missing", "output_missing", "calls_unknown"]);
});
