import { expect, test } from "vitest";
import { planSchema } from "./plan.ts";
import { drawScores, shareStopped, weighStep } from "./testing/simulate.ts";

const planWith = (margin) => planSchema.parse({ metrics: [{ evaluator: "quality", measure: "solved", margin }] });

test("equal versions are rolled back in at most 5% of rollouts, even with next to no margin", () => {
  expect(shareStopped(planWith(1e-6), { stable: 0.7, candidate: 0.7 }, 100, 300)).toBeLessThanOrEqual(0.05);
});

test.each([
  [{ stage: "shadow" }, 3000],
  [{ stage: "canary", share: 0.5 }, 12_000],
])("a 15-point drop is caught at %o within %i scores", (step, count) => {
  for (let seed = 0; seed < 20; seed++) {
    const scores = drawScores(String(seed), step, { stable: 0.9, candidate: 0.75 }, count);
    expect(weighStep(planWith(0.05), step, scores).verdict).toBe("harm");
  }
});
