import { expect, test } from "vitest";
import { kappaOfTable } from "./cohens-kappa.ts";
import { fleissKappa } from "./fleiss-kappa.ts";

const rows = (text) => text.split("/").map((row) => row.trim().split(" ").map(Number));

// From statsmodels' cohens_kappa: the estimate on the table, the interval on the table with z²/9 added to each cell.
test.each([
  ["none", 0.650615, 0.499762, 0.75308],
  ["quadratic", 0.779549, 0.6368, 0.857416],
])("Cohen's kappa with weights %s matches an independent implementation", (weighting, estimate, low, high) => {
  expect(kappaOfTable(rows("22 5 1 / 7 30 6 / 0 4 25"), weighting)).toEqual({
    estimate: expect.closeTo(estimate, 5),
    low: expect.closeTo(low, 5),
    high: expect.closeTo(high, 5),
  });
});

test("a few items that all agree don't prove a perfect rater", () => {
  const kappa = kappaOfTable(rows("5 0 / 0 5"), "none");
  expect(kappa).toMatchObject({ estimate: 1, high: 1 });
  expect(kappa.low).toBeLessThan(0.6);
});

test("a rater who always says the same has a kappa of 0, and two who do have none", () => {
  expect(kappaOfTable(rows("95 0 / 5 0"), "none").estimate).toBe(0);
  expect(kappaOfTable([[1]], "none")).toBeNull();
  expect(kappaOfTable([], "none")).toBeNull();
  expect(fleissKappa([["a", "a"], ["b"]])).toBeNull();
  expect(fleissKappa([])).toBeNull();
});

test("Fleiss' kappa matches statsmodels, and passes over items with one rating", () => {
  const items = ["aaa", "aab", "bbb", "abc", "ccc", "bbc", "aaa", "c"].map((ratings) => [...ratings]);
  expect(fleissKappa(items)).toBeCloseTo(0.486014, 5);
});
