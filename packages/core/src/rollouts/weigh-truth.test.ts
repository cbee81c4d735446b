import { expect, test } from "vitest";
import { GOOD_JUDGE, labelJudge, WEAK_JUDGE } from "../testing/labelled-judge.ts";
import { drawScores } from "./testing/simulate.ts";
import { weighScores } from "./weigh-scores.ts";
import { weighTruth } from "./weigh-truth.ts";

const SHADOW = { stage: "shadow", alpha: 0.05, margin: 0.1 };

/** The scores that the judge gives two versions of which these shares of runs are bad. */
function judgedScores(seed, { catches, alarms }, stable, candidate, count, step = { stage: "shadow" }) {
  const passes = (bad) => 1 - bad * catches - (1 - bad) * alarms;
  return drawScores(`${seed}`, step, { stable: passes(stable), candidate: passes(candidate) }, count);
}
const onTruth = (scores, labels, settings = SHADOW) => weighTruth({ tested: scores, judged: scores }, labels, settings);
const tally = (verdictOf) =>
  Object.groupBy(
    Array.from({ length: 20 }, (_, seed) => verdictOf(seed)),
    String,
  );

test("a judge that catches a third clears a 12-point drop as judged, and not on the truth", () => {
  const scores = (seed) => judgedScores(seed, WEAK_JUDGE, 0.05, 0.17, 1500);
  expect(tally((seed) => weighScores(scores(seed), SHADOW).verdict).cleared).toHaveLength(20);
  expect(tally((seed) => onTruth(scores(seed), labelJudge(WEAK_JUDGE, `${seed}`)).verdict).cleared).toBeUndefined();
});

test.each([
  [{ stage: "shadow" }, 1500],
  [{ stage: "canary", share: 0.5 }, 8000],
])("an equal candidate with a measured judge clears at %o", (step, count) => {
  const verdictOf = (seed) => {
    const scores = judgedScores(seed, GOOD_JUDGE, 0.05, 0.05, count, step);
    return onTruth(scores, labelJudge(GOOD_JUDGE, `${seed}`), { ...SHADOW, stage: step.stage }).verdict;
  };
  expect(tally(verdictOf).cleared).toHaveLength(20);
});

test("harm that a weak judge shrinks to less than the margin still stops it", () => {
  const scores = judgedScores(0, WEAK_JUDGE, 0.02, 0.29, 8000);
  expect(weighScores(scores, SHADOW).verdict).not.toBe("harm");
  expect(onTruth(scores, labelJudge(WEAK_JUDGE, "0", 400)).verdict).toBe("harm");
});

test.each([
  ["unmeasured", []],
  ["blind", labelJudge({ catches: 0.1, alarms: 0.1 }, "blind")],
  ["worse on the candidate", [...labelJudge(GOOD_JUDGE, "old"), ...labelJudge(WEAK_JUDGE, "new", 100, 900, true)]],
])("a judge that is %s clears nothing, and can still show harm", (_, labels) => {
  const verdicts = [0.05, 0.5].map((bad) => onTruth(judgedScores(0, GOOD_JUDGE, 0.05, bad, 1500), labels));
  expect(verdicts).toMatchObject([{ verdict: "undecided", allowance: { shows: null } }, { verdict: "harm" }]);
});

test("labels can't tilt the judge's scores towards the candidate, and do count against it", () => {
  const pairs = (stableFails, candidateFails) =>
    Array.from({ length: 2000 }, (_, index) => ({
      stable: Number(index % 100 >= stableFails),
      candidate: Number(index % 100 >= candidateFails),
    }));
  const labels = labelJudge({ catches: 0.6, alarms: 0.1 }, "0");
  const verdictOf = (judged, tested) => weighTruth({ judged, tested }, labels, SHADOW).verdict;
  // 14% of the candidate's runs are bad, and people clear only its false alarms.
  expect(verdictOf(pairs(10, 17), pairs(10, 8))).toBe("undecided");
  expect([0, 10, 30].map((found) => verdictOf(pairs(0, 0), pairs(0, found)))).toEqual(["cleared", "undecided", "harm"]);
});
