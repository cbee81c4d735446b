import { expect, test } from "vitest";
import { readRolloutForm } from "./read-rollout-form.ts";

const GUARDED = [{ evaluator: "quality", measure: "solved" }];
const TYPED = { agent: "a", version: "v2", to: "production", steps: "7%, 12.5", "metrics[0].margin": "7" };

test("reads percents and points as exact shares", () => {
  expect(
    readRolloutForm({ ...TYPED, shadow: "on", shadowed_share: "7", eligible_slices: " faq, easy \n\nfree" }, GUARDED),
  ).toMatchObject({
    issues: [],
    request: {
      steps: [{ stage: "shadow" }, { share: 0.07 }, { share: 0.125 }],
      metrics: [{ margin: 0.07 }],
      eligible_slices: ["faq, easy", "free"],
      shadowed_share: 0.07,
      advance: "manual",
    },
  });
});

test("sends a basis only if it is the truth", () => {
  const basisOf = (basis) => readRolloutForm({ ...TYPED, "metrics[0].basis": basis }, GUARDED).request.metrics[0].basis;
  expect(["", "truth"].map(basisOf)).toEqual([undefined, "truth"]);
});

test.each([
  ...["", "50, 10", "100", "0", "ten", "1e1"].map((text) => ["steps", text]),
  ...["", "0", "51", "-5", "2,5"].map((text) => ["metrics[0].margin", text]),
  ...["", "0", "101"].map((text) => ["shadowed_share", text]),
])("refuses %s of %j", (field, text) => {
  expect(
    readRolloutForm({ ...TYPED, ...(field === "shadowed_share" && { shadow: "on" }), [field]: text }, GUARDED).issues,
  ).toMatchObject([{ field }]);
});
