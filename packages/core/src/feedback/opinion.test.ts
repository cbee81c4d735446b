import { expect, test } from "vitest";
import { measureSchema } from "../evaluators/measure.ts";
import { isBadFeedback, standingScores } from "./opinion.ts";

const liked = measureSchema.parse({ name: "liked", type: "boolean", may_abstain: true });
const stars = (more: object = {}) => measureSchema.parse({ name: "stars", type: "integer", min: 1, max: 5, ...more });

test("each measure's last score stands, unless it was taken back or given on another scale", () => {
  const measures = [liked, stars()];
  const said = [{ liked: false, stars: 2 }, { stars: 4 }].map((scores) => ({ scores, measures }));
  const volunteered = { measures, isOwed: false };
  expect(standingScores(said, volunteered)).toEqual({ liked: false, stars: 4 });
  expect(standingScores([...said, { scores: { liked: null }, measures }], volunteered)).toEqual({
    liked: null,
    stars: 4,
  });

  const outOf100 = stars({ max: 100 });
  expect(standingScores(said, { measures: [outOf100], isOwed: true })).toBeUndefined();
  expect(standingScores(said, { measures: [liked, outOf100], isOwed: true })).toEqual({ liked: false, stars: null });
});

test.each([
  [stars(), 2, true],
  [stars(), 3, false],
  [stars({ better: "lower" }), 4, true],
  [stars({ passing: [5] }), 4, true],
  [measureSchema.parse({ name: "reopened", type: "boolean", better: "lower" }), true, true],
  [liked, true, false],
  [liked, null, false],
])("whether feedback is bad goes by its measure: %#", (measure, score, isBad) => {
  expect(isBadFeedback([measure], { [measure.name]: score })).toBe(isBad);
});
