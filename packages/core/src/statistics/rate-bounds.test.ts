import { expect, test } from "vitest";
import { ANYTIME, ONE_LOOK } from "./rate-bounds.ts";

test.each([
  [0, 10, 0, 0.3535],
  [0, 100, 0, 0.044],
  [2, 200, 0.0001, 0.0435],
  [12, 800, 0.0038, 0.0306],
  [390, 10_000, 0.0316, 0.0456],
])("%i of %i lies from %f to %f, at every size at once", (k, n, low, high) => {
  expect(ANYTIME.lower(k, n, 0.05)).toBeCloseTo(low, 4);
  expect(ANYTIME.upper(k, n, 0.05)).toBeCloseTo(high, 4);
});

test.each([
  [2.5, 33.3],
  [1000, 20_000],
  [25_000, 50_000],
  [49_000, 50_000],
])("at the upper bound of %f in %f, the mixture reaches 1/alpha when it is summed point by point", (k, n) => {
  const [rate, points] = [ANYTIME.upper(k, n, 0.01), 20_000];
  let mixture = 0;
  for (let point = 0.5; point < points; point++) {
    const lower = (rate * point) / points;
    mixture += Math.exp(k * Math.log(lower / rate) + (n - k) * Math.log((1 - lower) / (1 - rate))) / points;
  }
  expect(mixture).toBeCloseTo(100, 1);
});

test("one look's bounds leave exactly alpha in the binomial's tail, however small alpha is", () => {
  const atMost = (k, n, rate) => {
    let [term, tail] = [(1 - rate) ** n, 0];
    for (let events = 0; events <= k; events++) {
      tail += term;
      term *= ((n - events) / (events + 1)) * (rate / (1 - rate));
    }
    return tail;
  };
  for (const alpha of [0.05, 1e-11]) {
    expect(atMost(0, 400, ONE_LOOK.upper(0, 400, alpha)) / alpha).toBeCloseTo(1, 3);
    expect(atMost(40, 3200, ONE_LOOK.upper(40, 3200, alpha)) / alpha).toBeCloseTo(1, 3);
    expect(atMost(70, 100, 1 - ONE_LOOK.lower(30, 100, alpha)) / alpha).toBeCloseTo(1, 3);
  }
});

test.each([
  ["at every size", ANYTIME],
  ["for one look", ONE_LOOK],
])("the bounds %s hold the share seen, rise with the events, and say nothing of no runs", (_, { lower, upper }) => {
  expect([lower(0, 0, 0.05), upper(0, 0, 0.05), lower(0, 9, 0.05), upper(9, 9, 0.05)]).toEqual([0, 1, 0, 1]);
  for (const n of [3, 40, 700])
    for (let k = 1; k < n; k += Math.ceil(n / 20)) {
      expect(lower(k, n, 0.05)).toBeLessThan(k / n);
      expect(upper(k, n, 0.05)).toBeGreaterThan(Math.max(k / n, upper(k - 1, n, 0.05), upper(k, n + 1, 0.05)));
      expect(upper(k, n, 0.001)).toBeGreaterThan(upper(k, n, 0.05));
    }
});
