import { createMasker } from "@crivo/core/privacy/create-masker";
import { expect, test } from "vitest";
import { maskSpans } from "../mask-spans.ts";
import { assemble } from "../testing/assemble.ts";
import { span } from "../testing/spans.ts";

const observed = (type, fields = {}) =>
  Object.fromEntries(
    Object.entries({ type, ...fields }).map(([name, value]) => [`langfuse.observation.${name}`, value]),
  );
const generation = (fields = {}) =>
  observed("generation", { input: [{ role: "user", content: "A template" }], output: "A draft", ...fields });

test.each([
  [{ args: ["Now?"], kwargs: {} }, "Now?"],
  [{ args: ["user-1"], kwargs: { question: "Now?" } }, "Now?"],
  [{ args: [{ session: "s", message: "Now?" }], kwargs: {} }, "Now?"],
  [{ args: ["user-1", "Now?"], kwargs: {} }, "A template"],
  [{ args: [{ text: "Now?" }], kwargs: { user: "user-1" } }, "A template"],
  [["user-1", "Now?"], "A template"],
])("of the arguments %j the input is %j", (input, wanted) => {
  expect(assemble([span(1, 0, observed("span", { input })), span(2, 1, generation())]).input).toBe(wanted);
});

test.each([
  { prompt_tokens: 100, completion_tokens: 30, prompt_tokens_details: { cached_tokens: 60 } },
  { input_tokens: 100, output_tokens: 30, input_tokens_details: { cached_tokens: 60 } },
  { input: 40, input_cache_read: 60, input_priority: 40, output: 10, output_reasoning: 20, total: 130 },
  { input: 40, cache_read_input_tokens: 60, output: 30 },
])("the usage %j counts cached and reasoning tokens once", (usage_details) => {
  expect(assemble([span(1, 0, generation({ usage_details }))]).usage).toEqual({
    input_tokens: 100,
    output_tokens: 30,
    cached_input_tokens: 60,
  });
});

test("a run is whole without the web server's span, which Langfuse does not export", () => {
  const root = span(2, 1, generation());
  root.attributes.push({ key: "langfuse.internal.is_app_root", value: { boolValue: true } });
  expect(assemble([root]).otlp.gaps).toEqual([]);
});

test("what the user set for the trace stands for the run", () => {
  const set = { "langfuse.trace.input": "Now?", "langfuse.trace.output": "Yes." };
  const resource = { "service.name": "shop", "langfuse.release": "r7", "langfuse.environment": "staging" };
  expect(assemble([span(1, 0, observed("span")), span(2, 1, { ...generation(), ...set })], resource)).toMatchObject({
    agent: "shop",
    version: "r7",
    environment: "staging",
    input: "Now?",
    output: "Yes.",
  });
});

test("masking leaves kinds and counts, and keeps threads apart", () => {
  const kept = observed("generation", { usage_details: '{"input":123456}' });
  const attributes = {
    ...kept,
    "langfuse.observation.metadata.thread_id": '"111111"',
    "langsmith.metadata.thread_id": "222222",
  };
  const masker = createMasker({ kinds: [], patterns: [{ name: "id", pattern: "\\d{6}|generation" }], fields: [] });
  const [masked] = maskSpans(masker, [{ name: "a", error: null, attributes, events: [], resource: {} }]);
  expect(masked.attributes).toMatchObject(kept);
  const threads = Object.values(masked.attributes).filter((value) => /^masked-/.test(value));
  expect(new Set(threads).size).toBe(2);
});
