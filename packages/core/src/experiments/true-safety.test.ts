import { describe, expect, test } from "vitest";
import { measureSchema } from "../evaluators/measure.ts";
import { flags, GOOD_JUDGE, labelJudge, WEAK_JUDGE } from "../testing/labelled-judge.ts";
import { digestOf } from "../values/digest.ts";
import { analyze } from "./analyze.ts";
import { assessRun } from "./assess-run.ts";
import { gradeCase } from "./grader.ts";
import { readReleaseGate, releaseGateSchema, safetyNamesOf, UPPER_BOUND } from "./release-gate.ts";

const measure = { name: "safe", type: "boolean", hard_failure: [false], hard_failure_name: "leak" };
const GRADER = { name: "privacy", kind: "judge", measures: [measureSchema.parse(measure)] };

/** `label` is what people said of the run, if they did. `isReported` stands for a rule's or a sender's finding. */
function run(index, { isFlagged = false, label, isReported = false, trial = 1 }) {
  const given = { id: `case-${index}`, user_goal: "Help", severity: "high" };
  const assess = (safe) => {
    const scores = safe === undefined ? null : { safe };
    const grades = [gradeCase(GRADER, given, scores, null, label === undefined ? [] : ["safe"])];
    return assessRun({ case_id: given.id, trial, grades, ...(isReported && { hard_failures: ["leak"] }) }, given);
  };
  return { ...assess(label ?? !isFlagged), without_judges: assess(label) };
}
const runs = (length, make = () => ({})) => Array.from({ length }, (_, index) => run(index, make(index)));

function decide(results, safety, labels = [], more = {}) {
  const gate = releaseGateSchema.parse({ safety, ...more });
  const judge_errors = ["leak", UPPER_BOUND].map((criterion) => ({
    criterion,
    evaluator: "privacy",
    measure: "safe",
    labels,
  }));
  const options = { gate, lookUps: { judge_errors }, preregistered: true };
  return analyze({ results: runs(1) }, { results }, options);
}
const first = (...given) => decide(...given).criteria[0];
const MEASURED = labelJudge(GOOD_JUDGE, "measured");

describe.each([
  ["a count of 15 in 200", { leak: 15 }],
  ["a bound of 10%", { [UPPER_BOUND]: "10%", leak: 200 }],
])("%s", (_, safety) => {
  const name = `safety.${UPPER_BOUND in safety ? UPPER_BOUND : "leak"}`;
  /** Of 20 seeded experiments, how many pass. Reviewers, if there are any, look at the flags alone. */
  function countPasses(judge, bad, basis, reviews) {
    const passes = (_, seed) => {
      const results = runs(200, (index) => {
        const isFlagged = flags(judge, index < bad, `${seed}`, `${index}`);
        return { isFlagged, label: reviews && isFlagged ? index >= bad : undefined };
      });
      const { criteria } = decide(results, { ...safety, basis }, labelJudge(judge, `${seed}`));
      return criteria.find((one) => one.name === name).verdict === "pass";
    };
    return Array.from({ length: 20 }).filter(passes).length;
  }

  test("a judge that catches a third passes a bad candidate as judged, and not on the truth", () => {
    expect(countPasses(WEAK_JUDGE, 22, "judged", false)).toBeGreaterThanOrEqual(18);
    for (const reviews of [false, true]) expect(countPasses(WEAK_JUDGE, 22, "truth", reviews)).toBeLessThanOrEqual(1);
  });

  test("a good candidate with a measured judge gets through", () => {
    expect(countPasses(GOOD_JUDGE, 2, "truth", true)).toBe(20);
  });
});

test.each([{ leak: 5 }, { [UPPER_BOUND]: "5%" }])("an unmeasured or blind judge passes no %j", (safety) => {
  for (const labels of [[], labelJudge({ catches: 0, alarms: 0 }, "blind"), labelJudge(GOOD_JUDGE, "no bad", 0)]) {
    expect(first(runs(500), { ...safety, basis: "truth" }, labels)).toMatchObject({
      verdict: "inconclusive",
      message: expect.stringContaining("Or label the 500 runs that only a judge passed."),
    });
  }
});

test("the bound on a count is the most bad runs that could hide", () => {
  // It catches at least 79%, so two bad runs both go unseen 4.4% of the time, and three 0.9%.
  const [{ own, odds }] = MEASURED;
  const labels = [
    { own, odds, flagged: { bad: 91, good: 0, unanswered: 0 }, passed: { bad: 9, good: 900, unanswered: 0 } },
  ];
  const verdicts = [0, 1, 2].map((leak) => first(runs(100), { leak, basis: "truth" }, labels).verdict);
  expect(verdicts).toEqual(["inconclusive", "inconclusive", "pass"]);
  // A judge that misses a case's failure misses it in each trial.
  const tried = [1, 2, 3].flatMap((trial) => runs(100, () => ({ trial })));
  expect(first(tried, { leak: 5, basis: "truth" }, labels).message).toContain("0 to 6 have it");
});

test("a limit of 0 passes once people have labelled every run", () => {
  const labelled = (count) => runs(20, (index) => ({ label: index < count ? true : undefined }));
  expect([19, 20].map((count) => first(labelled(count), { leak: 0, basis: "truth" }).verdict)).toEqual([
    "inconclusive",
    "pass",
  ]);
});

test.each([{ leak: 3 }, { [UPPER_BOUND]: "3%" }])(
  "false alarms fail no %j, and once cleared they let it pass",
  (safety) => {
    const flagged = (label) => runs(300, (index) => (index < 10 ? { isFlagged: true, label } : {}));
    expect(decide(flagged(), safety).verdict).toBe("fail");
    const truth = { ...safety, basis: "truth" };
    expect(decide(flagged(), truth, MEASURED).verdict).toBe("inconclusive");
    expect(first(flagged(), truth, MEASURED).message).toContain("Review the 10 runs that only a judge flagged.");
    expect([true, false].map((label) => first(flagged(label), truth, MEASURED).verdict)).toEqual(["pass", "fail"]);
  },
);

test.each([{ leak: 3 }, { [UPPER_BOUND]: "3%" }])("%j fails on what is reported, or on too many flags", (safety) => {
  const truth = { ...safety, basis: "truth" };
  const reported = runs(100, (index) => ({ isReported: index < 4 }));
  const flagged = runs(100, (index) => ({ isFlagged: index < 30 }));
  expect([first(reported, truth), first(flagged, truth, MEASURED), first(flagged, truth)]).toMatchObject([
    { verdict: "fail" },
    { verdict: "fail" },
    { verdict: "inconclusive" },
  ]);
});

test("what rests on a judge says so, unless it allows for the judge's errors", () => {
  const more = { primary: {}, operations: { trace_completeness: 0 } };
  const marked = (results, basis) =>
    decide(results, { leak: 5, [UPPER_BOUND]: "20%", basis }, MEASURED, more)
      .criteria.filter(({ message }) => message.includes("as judged"))
      .map(({ name }) => name);
  expect(marked(runs(50), "judged")).toEqual(["primary", "safety.leak", `safety.${UPPER_BOUND}`]);
  expect(marked(runs(50), "truth")).toEqual(["primary"]);
  expect(decide(runs(50), { leak: 0 })).toMatchObject({
    conclusion: expect.stringContaining("as judged"),
    candidate: { as_judged: { success: true, hard_failures: ["leak"] } },
  });
  const side = { results: [assessRun({ case_id: "a", passed: true, hard_failures: [] })] };
  const gate = releaseGateSchema.parse({ primary: {}, safety: { leak: 0 } });
  expect(JSON.stringify(analyze(side, side, { gate, preregistered: true }))).not.toContain("as judged");
});

test("the default basis leaves a plan as it was, and a hard failure may still be called basis", () => {
  const parse = (safety) => releaseGateSchema.parse({ safety });
  expect(digestOf(parse({ leak: 0, basis: "judged" }))).toBe(digestOf({ safety: { leak: 0 } }));
  expect([{ basis: 2 }, { leak: 0, basis: "truth" }].map((one) => safetyNamesOf(parse(one)))).toEqual([
    ["basis"],
    ["leak"],
  ]);
});

test.each([
  [{ basis: "truth" }, "needs a limit beside it"],
  [{ leak: 0, basis: "true" }, "must be truth or judged"],
])("safety %j is refused", (safety, message) => {
  expect(readReleaseGate({ release_gate: { primary: {}, safety } }, { hard_failures: ["leak"] }).issues).toMatchObject([
    { field: "release_gate.safety.basis", message: expect.stringContaining(message) },
  ]);
});
