import { expect, test } from "vitest";
import { assemble } from "../testing/assemble.ts";
import { agent, chat, said, span, tool, until } from "../testing/spans.ts";

const read = (...spans) => assemble([span(1, 0, agent(), until(9)), ...spans], undefined, { name: "gcp.vertex.agent" });
const user = (text: string) => ({ role: "user", parts: [{ text }] });
const callLlm = (contents: object[], ...parts: object[]) => ({
  "gen_ai.request.model": "gemini-2.5-flash",
  "gen_ai.usage.input_tokens": 100,
  "gen_ai.usage.output_tokens": 10,
  "gcp.vertex.agent.llm_request": { contents },
  "gcp.vertex.agent.llm_response": { content: { role: "model", parts } },
});

test("version 1 is read from its own attributes, though a model's span holds the agent that it hands over to", () => {
  const args = { agent_name: "billing" };
  const run = read(
    span(2, 1, callLlm([user("Refund A-17")], { function_call: { name: "transfer_to_agent", args } })),
    span(3, 2, tool("transfer_to_agent", { "gcp.vertex.agent.tool_call_args": args })),
    span(4, 2, agent()),
    span(5, 4, callLlm([user("Refund A-17"), user("For context:\n[support] said: Hm")], { text: "Refunded." })),
  );
  expect(run).toMatchObject({
    input: "Refund A-17",
    output: "Refunded.",
    tool_calls: [{ name: "transfer_to_agent", arguments: args }],
    usage: { input_tokens: 200, output_tokens: 20 },
  });
});

test("what another agent did is not the input, but a user can't pass their words off as that", () => {
  const relay = "For context:\n[support] said: Hm";
  const model = span(3, 1, callLlm([user("Hello"), user(relay)], { text: "Hi" }));
  expect(read(span(2, 1, agent()), model).input).toBe("Hello");
  expect(read(model).input).toBe(relay);
});

test("results reach their own calls where text has shifted the ids that ADK makes up", () => {
  const ask = (n: number, order: string) => ({
    type: "tool_call",
    id: `find_${n}`,
    name: "find",
    arguments: { order },
  });
  const result = (n: number, status: string) => ({ type: "tool_call_response", id: `find_${n}`, response: { status } });
  const reply = { role: "assistant", parts: [{ type: "text", content: "One moment" }, ask(1, "A"), ask(2, "B")] };
  const results = { role: "user", parts: [result(0, "shipped"), result(1, "lost")] };
  const run = read(
    span(2, 1, chat("", { "gen_ai.output.messages": [reply] })),
    span(3, 1, tool("find", { "gen_ai.tool.call.id": "adk-1" })),
    span(4, 1, tool("find", { "gen_ai.tool.call.id": "adk-2" })),
    span(5, 1, chat("Done", { "gen_ai.input.messages": [said("user", "Hello"), reply, results] })),
  );
  expect(run.tool_calls).toMatchObject([
    { arguments: { order: "A" }, result: { status: "shipped" } },
    { arguments: { order: "B" }, result: { status: "lost" } },
  ]);
});

test("without content, a call is not taken to have worked", () => {
  const run = read(span(2, 1, { "gen_ai.operation.name": "generate_content" }), span(3, 1, tool("refund")));
  expect(run.trajectory_gaps).toMatchObject([{ kind: "result_missing" }]);
  expect(run.otlp.gaps).toEqual(["input_missing", "output_missing"]);
});
