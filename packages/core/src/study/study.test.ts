import { expect, test } from "vitest";
import { measureSchema } from "../evaluators/measure.ts";
import { assignFolds, groupSiblings } from "./folds.ts";
import { summarizeMeasure } from "./summarize.ts";

const flag = measureSchema.parse({ name: "ok", type: "boolean" });
const cases = (count: number, make) =>
  Array.from({ length: count }, (_, index) => ({ group: `case-${index}`, gold: true, ...make(index) }));
const flags = (count: number, none, both) => cases(count, (i) => ({ scores: { none: none(i), both: both(i) } }));

test("folds are even, and don't depend on the order of the groups", () => {
  const groups = Array.from({ length: 22 }, (_, index) => `case-${index}`);
  const folds = assignFolds([...groups, ...groups]);
  expect([0, 1, 2, 3].map((fold) => [...folds.values()].filter((one) => one === fold).length)).toEqual([6, 6, 5, 5]);
  expect(assignFolds(groups.toReversed())).toEqual(folds);
});

test("on a boolean the interval is Bonett and Price's", () => {
  // 12 mended and 2 broken of 40: -10/42 ± 1.96 √((16/42 - (10/42)²) / 42).
  const { arms } = summarizeMeasure(
    flag,
    flags(
      40,
      (i) => i >= 12,
      (i) => i < 38,
    ),
  );
  expect(arms[0]).toMatchObject({ mean_absolute_error: 0.3, change: null, finding: null });
  expect(arms[3]).toMatchObject({
    mean_absolute_error: 0.05,
    change: { estimate: -0.25, low: expect.closeTo(-0.4103, 3), high: expect.closeTo(-0.0659, 3), cases: 40 },
    finding: "gain",
  });
});

test.each([
  [
    "no_gain",
    flags(
      40,
      (i) => i >= 12,
      (i) => i >= 10,
    ),
  ],
  [
    "no_gain",
    flags(
      40,
      (i) => i >= 4,
      (i) => i >= 4,
    ),
  ],
  [
    "no_room",
    flags(
      40,
      (i) => i >= 3,
      () => true,
    ),
  ],
  [
    "loss",
    flags(
      40,
      () => true,
      (i) => i >= 12,
    ),
  ],
  [
    "unknown",
    flags(
      9,
      () => false,
      () => true,
    ),
  ],
  [
    "unknown",
    flags(
      40,
      () => false,
      (i) => (i < 31 ? true : null),
    ),
  ],
  ["unknown", []],
])("the finding is %s", (finding, observations) => {
  expect(summarizeMeasure(flag, observations).finding).toBe(finding);
});

test("a judgment that failed is in no figure, and trials of one case count once", () => {
  const trials = cases(30, (i) => ({ group: i < 28 ? "same" : `other-${i}`, scores: { none: i >= 28, both: true } }));
  const { arms, ...result } = summarizeMeasure(flag, trials);
  expect(result).toMatchObject({ labels: 30, cases: 3, finding: "unknown" });
  expect(arms[0].mean_absolute_error).toBeCloseTo(1 / 3);
  expect(arms[1]).toMatchObject({ scored: 0, mean_absolute_error: null, change: null, finding: "unknown" });
});

test("errors are in the measure's units, and a wide scale doesn't hide a gain", () => {
  const percent = measureSchema.parse({ name: "score", type: "number", min: 0, max: 100 });
  const wide = summarizeMeasure(
    percent,
    cases(20, () => ({ gold: 50, scores: { none: 58, both: 48 } })),
  );
  expect(wide.arms[3]).toMatchObject({ mean_absolute_error: 2, change: { estimate: -6 }, finding: "gain" });
  const grade = measureSchema.parse({ name: "grade", type: "label", labels: ["bad", "fair", "good"] });
  const { arms } = summarizeMeasure(
    grade,
    cases(1, () => ({ gold: "good", scores: { none: "bad" } })),
  );
  expect(arms[0].mean_absolute_error).toBe(2);
});

test("siblings of siblings are one group, whatever their order", () => {
  const lists = [["e1", "case"], ["e2", "talk"], ["e3"], ["e4", "talk", "case"]];
  expect(groupSiblings(lists)).toEqual(["case", "case", "e3", "case"]);
  expect(groupSiblings(lists.toReversed())).toEqual(["case", "e3", "case", "case"]);
});
