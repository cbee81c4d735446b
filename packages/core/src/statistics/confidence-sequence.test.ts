import { expect, test } from "vitest";
import { bettingSequence } from "./confidence-sequence.ts";
import { marginVerdict, pairedSequence, twoArmSequence } from "./running-difference.ts";

const near = (value) => expect.closeTo(value, 4);
const repeat = (count, score) => Array(count).fill(score);
const NINE_IN_TEN = repeat(20, [...repeat(9, 1), 0]).flat();

function boundsAfter(sequence, scores) {
  for (const score of scores) sequence.add(score);
  return sequence.bounds();
}

test("betting keeps the reference's survivors, 0.833 to 0.960, widened by one step", () => {
  expect(boundsAfter(bettingSequence(0.05), NINE_IN_TEN)).toEqual({ low: 0.832, high: 0.961 });
});

test("a perfect record never empties the interval", () => {
  expect(boundsAfter(bettingSequence(0.05), repeat(20_000, 1))).toEqual({ low: 0.999, high: 1 });
  expect(boundsAfter(bettingSequence(0.05), repeat(20_000, 0))).toEqual({ low: 0, high: 0.001 });
});

test("the interval empties when the mean moves, and refuses a bad score", () => {
  expect(boundsAfter(bettingSequence(0.05), [...repeat(100, 1), ...repeat(300, 0)])).toBeNull();
  for (const score of [-0.1, 1.1, Number.NaN]) expect(() => bettingSequence(0.05).add(score)).toThrow(RangeError);
});

test("a paired difference maps the bounds back from the unit scale", () => {
  const paired = pairedSequence(0.05);
  expect(paired.difference()).toBeNull();
  for (const score of NINE_IN_TEN) paired.add(score, 1 - score);
  expect(paired.difference()).toEqual({ low: near(0.664), high: near(0.922) });
});

test("two arms each take half of alpha, and one arm alone says nothing", () => {
  const arms = twoArmSequence(0.1);
  for (const score of NINE_IN_TEN) arms.add("candidate", 1 - score);
  expect(arms.difference()).toBeNull();
  for (const score of NINE_IN_TEN) arms.add("stable", score);
  expect(arms.difference()).toEqual({ low: near(0.039 - 0.961), high: near(0.168 - 0.832) });
});

test("a candidate that goes bad after it cleared is still caught", () => {
  const paired = pairedSequence(0.05);
  for (const score of repeat(300, 1)) paired.add(score, 1);
  expect(marginVerdict(paired.difference(), 0.1)).toBe("cleared");
  for (const score of repeat(300, 0)) paired.add(score, 1);
  expect(marginVerdict(paired.difference(), 0.1)).toBe("harm");
});

test("a bound on the margin decides nothing", () => {
  expect(marginVerdict(null, 0.05)).toBe("undecided");
  expect(marginVerdict({ low: -0.3, high: 2 * 0.475 - 1 }, 0.05)).toBe("undecided");
  expect(marginVerdict({ low: 0.9 - 0.95, high: 0.1 }, 0.05)).toBe("undecided");
});
