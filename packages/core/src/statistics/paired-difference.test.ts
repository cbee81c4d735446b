import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { passRatesByK, percentile, rateOverCases } from "./over-cases.ts";
import { casesToSettle, detectableChange, pairedDifference, summarizeDifferences } from "./paired-difference.ts";
import { upperBound } from "./upper-bound.ts";

const repeat = (count, make) => Array.from({ length: count }, make);
const differenceOf = (values) => pairedDifference(summarizeDifferences(values));
const near = (value) => expect.closeTo(value, 6);

function seeded(seed) {
  const bytes = createHash("shake128", { outputLength: 2 ** 23 })
    .update(seed)
    .digest();
  let at = 0;
  return () => bytes.readUInt16BE(2 * at++) / 2 ** 16;
}

// The expected values here are SciPy's, or NumPy's from the published formulas.
test.each([
  [0, 100, 0.029513],
  [1, 100, 0.0465598],
  [7, 40, 0.3037057],
  [30, 100_000, 0.0004069],
  [5, 5, 1],
])("the upper bound on %d failures in %d is %d", (failures, n, bound) => {
  expect(upperBound(failures, n)).toEqual(near(bound));
});

test("a rate over cases is Wilson's at the effective size", () => {
  const cases = [4, 4, 3, 2, 0, 1, 4, 4, 2, 4].map((hits) => ({ hits, trials: 4 }));
  expect(rateOverCases(cases)).toEqual({ estimate: 0.7, low: near(0.4516767), high: near(0.8685837) });
  expect(rateOverCases(repeat(30, () => ({ hits: 5, trials: 5 })))?.low).toBeCloseTo(0.8865, 4);
  expect(rateOverCases([])).toBeNull();
});

test("for one trial the paired interval is Bonett and Price's", () => {
  const differences = [...Array(10).fill(1), -1, -1, ...Array(88).fill(0)];
  expect(differenceOf(differences)).toEqual({ estimate: 0.08, low: near(0.0081638), high: near(0.148699) });
});

test("half a point needs over 550 cases even if none flips, and no number of cases proves equal versions apart", () => {
  const same = summarizeDifferences(Array(30).fill(0));
  expect(casesToSettle(same, -0.005)).toBe(553);
  expect(casesToSettle(same, 0)).toBeNull();
});

test("pass^k and pass@k go up to the fewest trials", () => {
  const rates = passRatesByK([
    { hits: 2, trials: 4 },
    { hits: 2, trials: 2 },
  ]);
  expect(rates).toEqual({ all: { 1: 0.75, 2: near((1 / 6 + 1) / 2) }, any: { 1: 0.75, 2: near((5 / 6 + 1) / 2) } });
  expect([0.5, 0.95].map((share) => percentile([30, 4, 100, 20], share))).toEqual([20, 100]);
});

const SIMULATIONS = 1000;

test.each([
  [10, 1, 0],
  [30, 1, 0.1],
  [30, 4, 0],
  [100, 3, 0.05],
  [300, 1, 0],
])("with %d cases, %d trials and a true gain of %d, the intervals cover about 95 times in 100", (n, trials, gain) => {
  const random = seeded(`${n} ${trials}`);
  const hitsAt = (rate) => repeat(trials, () => random() < rate).filter(Boolean).length;
  const counts = { rate: 0, difference: 0, superior: 0 };
  for (let simulation = 0; simulation < SIMULATIONS; simulation++) {
    // Cases differ in difficulty, which makes their trials alike. The mean rate is 0.6.
    const cases = repeat(n, () => 0.3 + 0.6 * random()).map((rate) => [hitsAt(rate), hitsAt(rate + gain)]);
    const rate = rateOverCases(cases.map(([hits]) => ({ hits, trials })));
    const difference = differenceOf(cases.map(([before, after]) => (after - before) / trials));
    counts.rate += rate.low <= 0.6 && 0.6 <= rate.high;
    counts.difference += difference.low <= gain && gain <= difference.high;
    counts.superior += difference.low > 0;
  }
  expect(counts.rate / SIMULATIONS).toBeGreaterThan(0.93);
  expect(counts.difference / SIMULATIONS).toBeGreaterThan(0.93);
  expect(counts.difference / SIMULATIONS).toBeLessThan(0.995);
  if (gain === 0) expect(counts.superior / SIMULATIONS).toBeLessThan(0.05);
});

test("a detectable change never needs more cases to change than are assumed to differ", () => {
  expect(detectableChange(400, 0.2)).toBeCloseTo(0.0631, 4);
  for (const n of [10, 20, 40]) {
    const change = detectableChange(n, 0.2);
    expect(change).toBeGreaterThan(0.2);
    expect(detectableChange(n, change)).toBeCloseTo(change, 10);
  }
  expect(detectableChange(4, 0.2)).toBe(1);
});
