import { expect, test } from "vitest";
import { assemble } from "../testing/assemble.ts";
import { span } from "../testing/spans.ts";

const gave = (output: object) => ({ "output.value": output, "output.mime_type": "application/json" });
const CALL = { id: "c1", type: "function", function: { name: "refund", arguments: "{}" } };
const TASK = {
  description: "Refund A-17.",
  raw: "Sorry.",
  pydantic: null,
  messages: [
    { role: "user", content: "\nCurrent Task: Refund A-17.\n\nThis is the expected criteria" },
    { role: "assistant", content: "", tool_calls: [CALL] },
    { role: "tool", tool_call_id: "c1", name: "refund", content: "Tool not found" },
    { role: "assistant", content: "Sorry." },
  ],
  tool_failures: [{ tool_name: "refund", failure: { message: "Tool not found" } }],
};

function crew(parent: number, successful_requests: number) {
  const token_usage = { prompt_tokens: 200, completion_tokens: 20, total_tokens: 220, successful_requests };
  const output = { raw: "Sorry.", pydantic: null, tasks_output: [TASK], token_usage };
  return [
    span(3, parent, {
      "openinference.span.kind": "CHAIN",
      crew_tasks: [{ description: "Refund A-17." }],
      ...gave(output),
    }),
    span(4, 3, { "openinference.span.kind": "AGENT", ...gave(TASK) }, { name: "support._execute_core" }),
  ];
}

test("a crew whose model calls have no spans still has its calls, their failures and its tokens", () => {
  expect(assemble(crew(0, 2))).toMatchObject({
    input: "Refund A-17.",
    output: "Sorry.",
    tool_calls: [{ name: "refund", error: "Tool not found" }],
    usage: { input_tokens: 200, output_tokens: 20 },
    otlp: { gaps: [] },
  });
});

test("tokens that include an earlier run's are left unknown", () => {
  expect(assemble(crew(0, 4))).not.toHaveProperty("usage");
});

test("a flow that waits for feedback has paused, and not failed", () => {
  const message = "Human feedback pending for flow '1' at method 'review'";
  const run = assemble([
    span(1, 0, { "openinference.span.kind": "CHAIN", flow_inputs: "", "output.value": message }),
    span(2, 1, { "openinference.span.kind": "CHAIN", "flow.node.type": "start" }, { status: { code: 2, message } }),
    ...crew(2, 2),
  ]);
  expect(run).toMatchObject({ outcome: "unknown", stop_reason: "paused", output: "Sorry." });
  expect(run).not.toHaveProperty("errors");
});
