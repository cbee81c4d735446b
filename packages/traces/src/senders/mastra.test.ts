import { expect, test } from "vitest";
import { assemble } from "../testing/assemble.ts";
import { span } from "../testing/spans.ts";

const typed = (number: number, parent: number, operation: string, type: string, sides: object = {}) =>
  span(number, parent, {
    "gen_ai.operation.name": operation,
    "mastra.span.type": type,
    ...Object.fromEntries(Object.entries(sides).map(([side, value]) => [`mastra.${type}.${side}`, value])),
  });

const run = (input: unknown, parent = 0) => [
  typed(2, parent, "invoke_agent", "agent_run", { input, output: { text: "Call 555-0100." } }),
  typed(3, 2, "model_generation", "model_generation", { input: { messages: input } }),
  typed(4, 3, "agent_step", "model_step", { output: { text: "Call 555-0100.", toolCalls: [] } }),
  typed(5, 4, "chat", "model_inference"),
];

test("the answer is what an output processor made of it", () => {
  const said = (text: string) => [{ role: "assistant", content: { format: 2, parts: [{ type: "text", text }] } }];
  const processor = typed(6, 2, "processor_run", "processor_run", {
    input: { messages: said("Call 555-0100."), result: { finishReason: "stop" } },
    output: { messages: said("Call [phone].") },
  });
  expect(assemble([...run("Help!"), processor])).toMatchObject({ input: "Help!", output: "Call [phone]." });
});

test("an old message is not taken for the question that was cut off", () => {
  const execution = assemble(run([{ role: "user", content: "Last week's question" }, "[…11 more items]"]));
  expect(execution.otlp.gaps).toEqual(["input_missing"]);
  expect(JSON.stringify(execution)).not.toContain("Last week");
});

test("a scorer's judge makes no execution", () => {
  expect(assemble([typed(1, 0, "scorer_run", "scorer_run"), ...run("Rate this.", 1)])).toBe("judging");
});

test("Mastra's own version is not the agent's", () => {
  const sdk = { "telemetry.sdk.name": "@mastra/otel-exporter" };
  const versionWith = (resource: object) => assemble(run("Help!"), { ...resource, ...sdk }).version;
  expect(versionWith({ "service.name": "support", "service.version": "1.85.0" })).toBeUndefined();
  expect(versionWith({ "service.version": "1.2.0", "service.name": "support" })).toBe("1.2.0");
});

test("with internal spans, a processor's model adds its tokens and is no part of the conversation", () => {
  const counted = (number: number, parent: number) =>
    span(number, parent, { "gen_ai.operation.name": "chat", "gen_ai.usage.input_tokens": 100 });
  const messages = [{ role: "user", content: "Help!" }];
  const execution = assemble([
    typed(1, 0, "invoke_agent", "agent_run", { input: "Help!", output: { text: "Gladly." } }),
    typed(2, 1, "invoke_workflow", "workflow_run", { status: "suspended" }),
    typed(3, 2, "model_generation", "model_generation", { input: { messages }, output: { text: "Gladly." } }),
    counted(4, 3),
    typed(5, 1, "processor_run", "processor_run"),
    typed(6, 5, "invoke_agent", "agent_run", { input: "Is this safe?", output: { text: "Yes." } }),
    counted(7, 6),
  ]);
  expect(execution).toMatchObject({ output: "Gladly.", usage: { input_tokens: 200 }, otlp: { gaps: [] } });
  expect(execution.messages).toEqual([...messages, { role: "assistant", content: "Gladly." }]);
});
