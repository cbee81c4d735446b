import { expect, test } from "vitest";
import { formatScoreCount } from "./score-count.ts";

test.each([
  [129, 10, "129"],
  [999, 10, "999"],
  [1000, 10, "at least 1,000"],
  [1500, 2000, "1,500"],
  [2000, 2000, "at least 2,000"],
])("%i scores where %i are needed read as %s", (scores, min_evaluations, text) => {
  expect(formatScoreCount(scores, { min_evaluations })).toBe(text);
});
