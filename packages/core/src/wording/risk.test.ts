import { expect, test } from "vitest";
import { formatLowerBound, formatUpperBound } from "./risk.ts";

test.each([
  [0.03149, "3.1%", "3.2%"],
  [0.00012, "0.012%", "0.012%"],
  [0.00000089, "0%", "0.000089%"],
])("a bound of %d is worded so that it claims no more than it shows", (bound, lower, upper) => {
  expect([formatLowerBound(bound), formatUpperBound(bound)]).toEqual([lower, upper]);
});
