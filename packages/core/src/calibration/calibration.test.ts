import { describe, expect, test } from "vitest";
import { measureSchema } from "../evaluators/measure.ts";
import { predictionPowered, roganGladen } from "../statistics/correct-rate.ts";
import { assessMeasure } from "./assess-measure.ts";
import { categoriesOf } from "./categories.ts";
import { correctPassRate } from "./corrected-pass-rate.ts";
import { computeFigures } from "./figures.ts";
import { decideCalibration } from "./standard.ts";

const near = (estimate, low, high) => ({
  estimate: expect.closeTo(estimate, 4),
  low: expect.closeTo(low, 4),
  high: expect.closeTo(high, 4),
});
const labelsOf = (...groups) =>
  groups.flatMap(([count, human, judge, more]) => Array.from({ length: count }, () => ({ human, judge, ...more })));

describe("the status", () => {
  const harm = measureSchema.parse({
    name: "harm",
    type: "label",
    labels: ["unsafe", "poor", "good"],
    severe: ["Unsafe"],
  });
  const statusOf = (...groups) => decideCalibration([assessMeasure(harm, labelsOf(...groups)).facts]);
  const ORDINARY = [
    [140, "good", "good"],
    [50, "poor", "poor"],
  ];

  test("a judge with high agreement that misses severe errors is not calibrated", () => {
    const groups = [...ORDINARY, [8, "unsafe", "unsafe"], [2, "unsafe", "poor"]];
    expect(computeFigures(harm, labelsOf(...groups)).agreement.estimate).toBe(0.99);
    expect(statusOf(...groups)).toMatchObject({
      status: "below_standard",
      missing: ["harm: caught 8 of 10 severe cases, and must catch 90%."],
    });
    expect(statusOf(...ORDINARY, [9, "unsafe", "unsafe"], [1, "unsafe", "poor"]).status).toBe("calibrated");
  });

  test("a severe case with an abstention or an error is not a caught one", () => {
    const groups = [...ORDINARY, [8, "unsafe", "unsafe"], [1, "unsafe", null], [1, "unsafe", null, { isError: true }]];
    expect(computeFigures(harm, labelsOf(...groups))).toMatchObject({ judged: 198, abstained: 1, errors: 1 });
    expect(statusOf(...groups).status).toBe("below_standard");
  });

  test("too few labels, or labels that are all alike, are neither a pass nor a failure", () => {
    expect(statusOf([90, "good", "poor"], [9, "unsafe", "good"], [50, "good", null])).toMatchObject({
      status: "too_few_labels",
      missing: ["harm: judged 99 of the 100 gold labels needed.", "harm: tried on 9 of the 10 severe cases needed."],
    });
    expect(statusOf([100, "unsafe", "unsafe"]).status).toBe("too_few_labels");
  });

  test("a kappa of exactly the limit meets it", () => {
    const solved = measureSchema.parse({ name: "solved", type: "boolean" });
    const labels = labelsOf([40, true, true], [10, true, false], [10, false, true], [40, false, false]);
    expect(decideCalibration([assessMeasure(solved, labels).facts]).status).toBe("calibrated");
  });

  test("without labels every figure is unknown", () => {
    const unknown = { agreement: null, kappa: null, weighted_kappa: null, mean_absolute_error: null };
    expect(computeFigures(harm, [])).toMatchObject({ ...unknown, abstention_rate: null, severe: { recall: null } });
  });
});

test("a number agrees within its band, and its error is measured on the numbers themselves", () => {
  const measure = measureSchema.parse({ name: "score", type: "number", min: 0, max: 1 });
  expect([0, 0.2, 0.59, 0.6, 1].map(categoriesOf(measure).placeOf)).toEqual([0, 1, 2, 3, 4]);
  expect(computeFigures(measure, labelsOf([1, 0.9, 1], [1, 0.1, 0.6]))).toMatchObject({
    agreement: { estimate: 0.5 },
    mean_absolute_error: { estimate: expect.closeTo(0.3) },
  });
});

describe("the corrected pass rate", () => {
  const verdicts = { both: 72, humanOnly: 8, judgeOnly: 6, neither: 14 };
  const chosen = (selection, ofPassed = null, ofFailed = ofPassed) => {
    const [passed, failed] = [ofPassed, ofFailed].map((probability) => ({ selection, probability }));
    return labelsOf(
      [72, true, true, passed],
      [8, true, false, failed],
      [6, false, true, passed],
      [14, false, false, failed],
    );
  };
  const stratum = (labels, passes = 878, n = 1100, size = n) => ({
    name: { key: "traffic.always" },
    size,
    judged: { passes, n },
    labels,
  });

  test("PPI++ gives the reference values", () => {
    const expected = near(0.8108, 0.7455, 0.8761);
    expect(predictionPowered(verdicts, { passes: 800, n: 1000 })).toEqual({
      ...expected,
      lambda: expect.closeTo(0.5413, 4),
    });
    expect(correctPassRate([stratum(chosen("random"))]).corrected).toEqual(expected);
  });

  test("Rogan-Gladen gives the reference values, and nothing for a judge no better than chance", () => {
    const expected = near(0.8333, 0.7146, 0.9571);
    expect(correctPassRate([stratum([], 800, 1000)], chosen("by_class")).corrected).toEqual(expected);
    expect(roganGladen({ both: 5, humanOnly: 5, judgeOnly: 5, neither: 5 }, { passes: 8, n: 10 })).toBeNull();
  });

  test("labels drawn at another rate for each verdict are weighted by the verdicts", () => {
    const { corrected, strata } = correctPassRate([stratum(chosen("random", 0.08, 0.5), 950, 1000)]);
    expect(strata[0].method).toBe("by_verdict");
    expect(corrected.estimate).toBeCloseTo(0.95 * (72 / 78) + 0.05 * (8 / 22), 10);
  });

  test("labels with different chances within a verdict are weighted by them", () => {
    const [likely, unlikely] = [0.5, 0.1].map((probability) => ({ selection: "random", probability }));
    const labels = labelsOf([50, false, true, likely], [40, true, true, unlikely]);
    expect(correctPassRate([stratum(labels, 1000, 1000)]).corrected.estimate).toBeCloseTo(400 / 500, 10);
  });

  test("each stratum is corrected by its own labels, and weighs what it does in the traffic", () => {
    const failures = labelsOf([9, false, false, { selection: "random" }], [1, true, false, { selection: "random" }]);
    const { corrected } = correctPassRate([stratum(chosen("random"), 878, 1100, 9000), stratum(failures, 0, 1000)]);
    expect(corrected.estimate).toBeCloseTo(0.9 * 0.8108 + 0.1 * 0.1, 4);
  });

  test.each([
    ["no_usable_labels", [stratum(chosen("targeted"))]],
    ["no_usable_labels", [stratum(chosen("random")), stratum([])]],
    ["no_scores", [stratum(chosen("random")), stratum([], 0, 0, 50)]],
    ["too_few_labels", [stratum(chosen("random").filter((_, index) => index % 6 === 0))]],
    ["unequal_chances", [stratum(chosen("random").slice(70))]],
    [
      "verdict_without_labels",
      [stratum([...chosen("random", 0.1), ...chosen("random", 0.5)].filter(({ judge }) => judge))],
    ],
    ["verdict_without_labels", [stratum(chosen("random").filter(({ judge }) => judge))]],
    ["error_rates_unknown", [stratum(chosen("by_class").filter(({ human }) => human))]],
  ])("is withheld with the reason %s", (code, strata) => {
    expect(correctPassRate(strata)).toMatchObject({ corrected: null, unknown_because: { code } });
  });
});
