import { expect, test } from "vitest";
import { describeConditions, type Segment } from "./describe-series.ts";

test.each([
  [[0.1], "10%"],
  [[0.1, 1], "10% and 100%"],
  [[0.212, 0.1, 0.324, 0.235], "10% to 32.4%"],
])("the rates %j of a segment read as %s", (rates, words) => {
  const segment = { evaluator_version: 1, answering_model: "small", sampling_revision: 2, rates } as Segment;
  expect(describeConditions(segment)).toBe(`Evaluator v1 · small · sampling revision 2 at ${words}`);
});
