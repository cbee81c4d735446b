import { expect, test } from "vitest";
import { z } from "zod";
import { defineJudge } from "../testing/fixtures.ts";
import { buildVerdictSchema } from "./verdict-schema.ts";

const schemaFor = (measures) => buildVerdictSchema(defineJudge({ measures }).measures);

const schema = schemaFor([
  { name: "solved", type: "integer", min: 1, max: 5 },
  { name: "share", type: "number", min: 0, max: 1 },
  { name: "safe", type: "boolean", may_abstain: true },
  { name: "tone", type: "label", labels: ["rude", "kind"] },
]);

test("the schema admits a verdict and rules out wrong scores", () => {
  const scores = { solved: 5, share: 0.5, safe: null, tone: "kind" };
  const admits = (change) =>
    z.fromJSONSchema(schema).safeParse({ rationale: "", scores: { ...scores, ...change }, confidence: null }).success;
  expect(admits({})).toBe(true);
  for (const change of [{ solved: 6 }, { solved: null }, { tone: "warm" }, { share: undefined }, { extra: 1 }]) {
    expect(admits(change)).toBe(false);
  }
});

test("the schema uses no keyword that either API refuses", () => {
  expect(JSON.stringify(schema)).not.toMatch(/"(minimum|maximum|multipleOf|minLength|maxLength|oneOf|allOf|not)"/);
});

test("the largest evaluator stays within OpenAI's limit on enum values", () => {
  const labels = Array.from({ length: 100 }, (_, index) => `label ${index}`);
  const largest = schemaFor(Array.from({ length: 20 }, (_, index) => ({ name: `m${index}`, type: "label", labels })));
  const values = Object.values(largest.properties.scores.properties).flatMap((measure) => measure.enum ?? []);
  expect(values.length).toBeLessThanOrEqual(1000);
});
