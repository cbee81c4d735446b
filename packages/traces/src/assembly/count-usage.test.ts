import { expect, test } from "vitest";
import { assemble } from "../testing/assemble.ts";
import { agent, chat, span } from "../testing/spans.ts";

const counted = (counts) =>
  chat("a", Object.fromEntries(Object.entries(counts).map(([name, count]) => [`gen_ai.usage.${name}`, count])));
const usageOf = (...calls) => assemble([span(1, 0, agent()), ...calls.map((call, n) => span(n + 2, 1, call))]).usage;

test.each([
  ["beside it, by the total", { output_tokens: 900, reasoning_tokens: 300, total_tokens: 1300 }, 1200],
  ["beside it, by its size", { output_tokens: 40, "reasoning.output_tokens": 300 }, 340],
  ["within it, by the total", { output_tokens: 900, reasoning_tokens: 300, total_tokens: 1000 }, 900],
  ["within it, by the convention", { output_tokens: 900, reasoning_tokens: 300 }, 900],
])("reasoning counts once as output when it was counted %s", (_, counts, output_tokens) => {
  expect(usageOf(counted(counts))).toEqual({ input_tokens: 100, output_tokens });
});

test.each([
  ["beside it, by its size", { cache_read_input_tokens: 900, cache_creation_input_tokens: 50 }, 1050],
  ["beside it, by the total", { "cache_read.input_tokens": 60, total_tokens: 170 }, 160],
  ["within it", { "cache_read.input_tokens": 60, total_tokens: 110 }, 100],
])("the cache counts once as input when it was counted %s", (_, counts, input_tokens) => {
  expect(usageOf(counted(counts))).toMatchObject({ input_tokens, output_tokens: 10 });
});

test("one call shows how the others to the same model were counted", () => {
  const usage = usageOf(counted({ cache_creation_input_tokens: 80 }), counted({ cache_read_input_tokens: 500 }));
  expect(usage.input_tokens).toBe(180 + 600);
});

const embedding = { "gen_ai.request.model": "text-embedding-3-small", "gen_ai.usage.input_tokens": 7 };

test("an embedding that is marked as any model call adds input, and is neither the answer nor a gap", () => {
  const execution = assemble([
    span(1, 0, agent()),
    span(2, 1, embedding),
    span(3, 1, chat("Yes.")),
    span(4, 1, embedding),
  ]);
  expect(execution).toMatchObject({
    input: "Where is my order?",
    output: "Yes.",
    usage: { input_tokens: 114, output_tokens: 10 },
    otlp: { gaps: [] },
  });
});

test("an agent's own total is not replaced by an embedding below it", () => {
  const total = { "gen_ai.usage.input_tokens": 50, "gen_ai.usage.output_tokens": 5, "gen_ai.output.messages": "Yes." };
  expect(assemble([span(1, 0, agent(total)), span(2, 1, embedding)]).usage).toEqual({
    input_tokens: 57,
    output_tokens: 5,
  });
});

test("indexing makes no execution, but an agent that crashes after embedding does", () => {
  expect(assemble([span(1, 0, embedding)])).toBe("indexing");
  expect(assemble([span(1, 0, { "traceloop.span.kind": "workflow" }), span(2, 1, embedding)])).toBe("indexing");
  expect(assemble([span(1, 0, agent(), { status: { code: 2 } }), span(2, 1, embedding)]).outcome).toBe("error");
});

test("a chat model with such a name is no embedding", () => {
  const named = chat("Yes.", { "gen_ai.request.model": "ft:gpt-4.1:shop:embed-widget" });
  expect(assemble([span(1, 0, named)])).toMatchObject({ output: "Yes.", usage: { output_tokens: 10 } });
});
