import { expect, test } from "vitest";
import { assemble } from "../testing/assemble.ts";
import { span, until } from "../testing/spans.ts";

const read = (...spans) =>
  assemble([span(1, 0, kind("AGENT")), ...spans], undefined, { name: "openinference.instrumentation.openai_agents" });
const kind = (name: string, more = {}) => ({ "openinference.span.kind": name, ...more });
const failed = (message: string) => ({ status: { code: 2, message } });
const model = (asked: string, said: string, ...tools: string[]) =>
  kind("LLM", {
    "llm.input_messages.0.message.content": asked,
    "llm.output_messages.0.message.content": said,
    ...Object.fromEntries(
      tools.map((name, n) => [`llm.output_messages.0.message.tool_calls.${n}.tool_call.function.name`, name]),
    ),
  });
const tool = (name: string, result: string) => kind("TOOL", { "tool.name": name, "output.value": result });

test("a guardrail's own agent is not the one that talks to the user", () => {
  const guardrail = (n: number) => [span(n, 2, kind("GUARDRAIL")), span(n + 1, n, model("Is this safe?", "Yes"))];
  const run = read(span(2, 1, kind("AGENT")), ...guardrail(3), span(5, 2, model("Hello", "Hi")), ...guardrail(6));
  expect(run).toMatchObject({ input: "Hello", output: "Hi" });
});

test("a tripped guardrail ends the run in an error, and what it stopped is no output", () => {
  const tripped = failed("Guardrail tripwire triggered");
  const onOutput = read(span(2, 1, kind("AGENT"), { ...tripped, ...until(9) }), span(3, 2, model("Hello", "Go away")));
  const onInput = read(span(2, 1, kind("AGENT")), span(3, 2, kind("CHAIN"), { name: "turn", ...tripped }));
  expect([onOutput.outcome, onOutput.output, onInput.outcome]).toEqual(["error", undefined, "error"]);
});

test("a handoff under another name is one call, also as JavaScript writes it", () => {
  const run = read(
    span(2, 1, kind("AGENT")),
    span(3, 2, model("Hello", "One moment", "find_order", "ask_billing")),
    span(4, 2, tool("find_order", "shipped")),
    span(5, 2, tool("handoff_to_billing", "{}"), { name: "handoff to billing" }),
  );
  expect(run.tool_calls.map(({ name }) => name)).toEqual(["find_order", "ask_billing"]);
});

test("a tool that ends the run gives the output, which is unknown if there were several", () => {
  const ending = (...tools: string[]) =>
    read(
      span(2, 1, kind("AGENT")),
      span(3, 2, model("Hello", "One moment", ...tools)),
      ...tools.map((name, n) => span(4 + n, 2, tool(name, "shipped"))),
    );
  expect(ending("find_order").output).toBe("shipped");
  expect(ending("find_order", "refund").otlp.gaps).toEqual(["output_missing"]);
});

test("a reply streamed over Chat Completions is read from the whole response", () => {
  const output = [{ type: "message", role: "assistant", content: [{ type: "output_text", text: "Hi" }] }];
  const attributes = kind("LLM", { "output.mime_type": "application/json", "output.value": [{ output }] });
  expect(read(span(2, 1, attributes, { name: "generation" })).output).toBe("Hi");
});
