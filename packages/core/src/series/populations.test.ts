import { expect, test } from "vitest";
import { decideSampling, sampleValue } from "../sampling/decide-sampling.ts";
import { samplingSettingsSchema } from "../sampling/settings.ts";
import { stratifiedMean } from "../statistics/stratified-mean.ts";
import { describePopulations } from "./populations.ts";
import { cutIntoSegments } from "./segments.ts";

const SETTINGS = samplingSettingsSchema.parse({ rate: 0.1, always: ["failure"] });
const NOTHING = { rate: 0.1, label: null, executions: 0, evaluations: 0, queued: 0, n: 0, total: 0, squares: 0 };

function simulate(seed, measure, { failure, success }) {
  const tallies = { always: { ...NOTHING, entry_path: "always" }, sampled: { ...NOTHING, entry_path: "sampled" } };
  for (let run = 0; run < 1000; run++) {
    const id = `${seed}-${run}`;
    const outcome = sampleValue("outcome", id) < 0.2 ? "failure" : "success";
    const { kind } = decideSampling(SETTINGS, { id, agent: "support", environment: null, outcome, tags: {} });
    const tally = kind === "always" ? tallies.always : tallies.sampled;
    tally.executions++;
    if (kind === "not_sampled") continue;
    const score = (outcome === "failure" ? failure : success)[Math.floor(sampleValue("score", id) * 10)];
    tally.evaluations++;
    tally.n++;
    tally.total += score;
    tally.squares += score ** 2;
  }
  const { always, sampled } = tallies;
  const plain = (always.total + sampled.total) / (always.n + sampled.n);
  return { plain, ...describePopulations(measure, [always, sampled]).all_traffic.mean };
}

test.each([
  {
    measure: { type: "boolean" },
    scores: { failure: [0, 0, 0, 0, 0, 0, 0, 0, 1, 1], success: [0, 1, 1, 1, 1, 1, 1, 1, 1, 1] },
    truth: 0.76,
  },
  {
    measure: { type: "integer", min: 1, max: 5 },
    scores: { failure: [1, 1, 1, 1, 1, 2, 2, 2, 3, 4], success: [1, 2, 3, 4, 4, 4, 5, 5, 5, 5] },
    truth: 3.4,
  },
])(
  "with every failure and 10% of the rest judged, the $measure.type interval covers the truth",
  ({ measure, scores, truth }) => {
    const results = Array.from({ length: 100 }, (_, seed) => simulate(seed, measure, scores));
    const average = (key) => results.reduce((sum, result) => sum + result[key], 0) / 100;
    const covered = results.filter(({ low, high }) => low <= truth && truth <= high).length;
    expect(covered).toBeGreaterThanOrEqual(92);
    expect(covered).toBeLessThanOrEqual(99);
    expect(average("estimate")).toBeCloseTo(truth, 1);
    expect(results.filter(({ plain, low }) => plain >= low)).toEqual([]);
  },
);

test("one stratum of booleans has Wilson's interval, and one score leaves most of the scale open", () => {
  expect(stratifiedMean([{ size: 300, n: 30, total: 27, squares: 27 }], { min: 0, max: 1 })).toEqual({
    estimate: 0.9,
    low: expect.closeTo(0.7438, 4),
    high: expect.closeTo(0.9654, 4),
  });
  expect(stratifiedMean([{ size: 1, n: 1, total: 5, squares: 25 }], { min: 1, max: 5 })).toEqual({
    estimate: 5,
    low: expect.closeTo(1.826, 3),
    high: 5,
  });
});

test("a period without an answer continues its segment, and a return to an earlier model is a break too", () => {
  const days = ["a", null, "a", "b", "a"].map((answering_model, day) => ({
    ...NOTHING,
    start: `${day}`,
    evaluator_version: 1,
    sampling_revision: 1,
    answering_model,
  }));
  expect(cutIntoSegments(days).map((one) => [one.answering_model, one.periods.length, one.break_causes])).toEqual([
    ["a", 3, []],
    ["b", 1, ["answering_model"]],
    ["a", 1, ["answering_model"]],
  ]);
});
