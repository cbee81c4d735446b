import { expect, test } from "vitest";
import { assemble } from "../testing/assemble.ts";
import { agent, chat, said, span, tool } from "../testing/spans.ts";

const FAILED = { status: { code: 2, message: "Boom" } };

test("an agent that fails under a sound root has crashed, unless something made up for it", () => {
  const failed = span(2, 1, agent({ "gen_ai.input.messages": [said("user", "Hi")] }), FAILED);
  const crash = assemble([span(1, 0), failed]);
  expect(crash.outcome).toBe("error");
  expect(crash.otlp.gaps).not.toContain("output_missing");

  expect(assemble([span(1, 0, { "output.value": "Try later." }), failed]).outcome).toBe("unknown");
  expect(assemble([span(1, 0), failed, span(3, 1, chat("From the second agent."))]).outcome).toBe("unknown");
  expect(assemble([span(1, 0, agent()), span(2, 1, tool("ask")), span(3, 2, agent(), FAILED)]).outcome).toBe("unknown");
});

test("a run that waits for a person answers with the call that it waits on", () => {
  const call = { type: "tool_call", id: "c", name: "refund", arguments: { order: 7 } };
  const replying = (...parts) =>
    assemble([span(1, 0, agent({ "gen_ai.output.messages": [{ role: "assistant", parts }] }))]);
  const paused = replying(call, { type: "tool_approval_request" });
  expect(paused).toMatchObject({
    outcome: "unknown",
    stop_reason: "paused",
    output: { waiting_for_a_person: [{ name: "refund", arguments: { order: 7 } }] },
  });
  expect(paused).not.toHaveProperty("trajectory_gaps");
  expect(replying(call, { type: "tool_approval_request" }, { type: "tool_approval_response" })).not.toHaveProperty(
    "stop_reason",
  );
});

test("the input comes from the inner of two model spans when the outer records none", () => {
  const outer = { "gen_ai.operation.name": "generate_content", "gen_ai.usage.input_tokens": 100 };
  expect(assemble([span(1, 0, agent()), span(2, 1, outer), span(3, 2, chat("Today."))])).toMatchObject({
    input: "Where is my order?",
    output: "Today.",
    usage: { input_tokens: 100 },
    otlp: { gaps: [] },
  });
});

test("a user's message that was hidden is missing, and the request around it is not the input", () => {
  const hidden = {
    "openinference.span.kind": "LLM",
    "input.value": '{"model": "stand-in", "messages": []}',
    "llm.input_messages.0.message.role": "user",
    "llm.input_messages.0.message.content": "__REDACTED__",
  };
  expect(assemble([span(1, 0, hidden)]).otlp.gaps).toContain("input_missing");
});
