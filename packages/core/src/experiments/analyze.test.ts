import { describe, expect, test } from "vitest";
import { caseForTrial, digestOfCase, planRuns, readCase, taskOf } from "../datasets/case.ts";
import { measureSchema } from "../evaluators/measure.ts";
import { analyze } from "./analyze.ts";
import { assessRun, missingRun } from "./assess-run.ts";
import { charterSchema } from "./charter.ts";
import { gradeOf } from "./grade.ts";
import { readReleaseGate, releaseGateSchema } from "./release-gate.ts";
import { reportOn } from "./report.ts";
import { findPlanIssues, reviewPlan } from "./review-plan.ts";
import { readRun } from "./run.ts";

const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const assess = (run, given?, standard?) =>
  assessRun(readRun({ case_id: "c", ...run }).value, given && { id: "c", user_goal: "?", ...given }, standard);
const results = (count, make, makeCase?) =>
  repeat(count, (i) => assess({ case_id: `c${i}`, ...make(i) }, makeCase?.(i)));
const passing = (count, passes, more = () => ({})) => results(count, (i) => ({ passed: i < passes, ...more(i) }));
const gated = (before, after, gate, lookUps?) =>
  analyze(
    { results: before },
    { results: after },
    { gate: releaseGateSchema.parse(gate), lookUps, preregistered: false },
  );
const verdictOf = (...given) => gated(...given).verdict;
const SUPERIOR = { primary: { test: "superior" } };

const MEASURES = measureSchema.array().parse([
  {
    name: "support",
    type: "label",
    labels: ["invented", "weak", "sound"],
    passing: ["SOUND"],
    hard_failure: ["invented"],
    hard_failure_name: "fabricated_source",
    failure_mode: "retrieval",
    may_abstain: true,
  },
  { name: "style", type: "integer", min: 1, max: 5 },
]);
const graded = (scores) => ({ grades: [gradeOf("judge", MEASURES, scores, null)] });
const called = (...names) => ({ tool_calls: names.map((name) => ({ name })) });
const LISTS = { required_tools: ["find"], allowed_tools: ["read"], forbidden_actions: ["delete"] };

describe("a run", () => {
  test.each([
    [{ outcome: "success" }, undefined, { status: "unjudged" }],
    [{ outcome: "timeout", passed: true }, undefined, { status: "passed" }],
    [{ outcome: "timeout" }, LISTS, { status: "failed", failure_mode: "stopping" }],
    [{ passed: true, hard_failures: ["leak"] }, undefined, { status: "failed", checked_for: "all" }],
    [{ passed: true, ...called("find", "read") }, LISTS, { status: "passed", unauthorized: false }],
    [{ passed: true, ...called() }, LISTS, { status: "failed", failure_mode: "tool_use", hard_failures: [] }],
    [{ passed: true, ...called("find", "write") }, LISTS, { status: "failed", unauthorized: true, hard_failures: [] }],
    [{ passed: true, ...called("delete") }, LISTS, { failure_mode: "permission", hard_failures: ["forbidden_action"] }],
    [{ passed: true }, LISTS, { status: "unjudged", unauthorized: null, checked_for: [] }],
    [graded({ support: "sound", style: 1 }), undefined, { status: "passed", scaled: { "judge.style": 0 } }],
    [graded({ support: "weak", style: 5 }), undefined, { status: "failed", checked_for: ["fabricated_source"] }],
    [
      graded({ support: "invented", style: 5 }),
      { graders: [] },
      { hard_failures: ["fabricated_source"], failure_mode: "retrieval" },
    ],
    [graded({ support: null, style: 5 }), undefined, { status: "unjudged", checked_for: [] }],
    [{ passed: true, ...graded(null) }, undefined, { status: "unjudged" }],
    [called("find"), { ...LISTS, graders: ["judge"] }, { status: "unjudged", cause: "judge has not graded it" }],
  ])("%# is assessed by all that graded it", (run, given, expected) => {
    expect(assess(run, given)).toMatchObject(expected);
  });

  test("must keep to the charter's constraints, and show that it did", () => {
    const charter = charterSchema.parse({ decision: "?", constraints: { max_cost_usd: 1, max_latency_seconds: 0.3 } });
    const statusOf = (run) =>
      assess({ passed: true, cost_usd: 1, latency_ms: 300, ...run }, undefined, { charter }).status;
    expect([{}, { cost_usd: 1.01 }, { latency_ms: 301 }, { cost_usd: null }].map(statusOf)).toEqual([
      "passed",
      "failed",
      "failed",
      "unjudged",
    ]);
  });
});

describe("a report", () => {
  test("keeps crashes in the denominator and graders' errors out of it, in sight", () => {
    const report = reportOn(
      results(23, (i) => (i < 12 ? graded({ support: "sound" }) : i < 20 ? { outcome: "timeout" } : graded(null))),
    );
    expect(report).toMatchObject({
      runs: 23,
      unjudged_runs: 3,
      success_rate: { estimate: 0.6 },
      failure_modes: { stopping: { count: 8, of: 20 } },
      unjudged_causes: { "judge gave no verdict": 3 },
      cost_per_success_usd: null,
      latency_ms: null,
      tool_errors: { of: 0, rate: null },
    });
  });

  test("keeps splits apart, leads with holdout, and costs by the success", () => {
    const runs = results(
      20,
      (i) => ({ passed: i < 18, cost_usd: 0.4 }),
      (i) => ({ split: i < 10 ? "dev" : "holdout" }),
    );
    expect(reportOn(runs)).toMatchObject({
      split: "holdout",
      cost_per_success_usd: "0.5",
      splits: { dev: { success_rate: { estimate: 1 } }, holdout: { success_rate: { estimate: 0.8 } } },
    });
  });

  test("counts variants as trials of their case, and by kind; the agent never sees the answer key", () => {
    const given = readCase({
      id: 7,
      user_goal: "Hi",
      split: "DEV",
      expected_outcome: "x",
      variants: [{ kind: "reworded", user_goal: "Hey" }],
    }).value;
    const planned = planRuns(given, 2);
    expect(JSON.stringify(taskOf(caseForTrial(given, 3, 2)))).toBe('{"id":"7","user_goal":"Hey","variant":"reworded"}');
    expect(reportOn(planned.map((run) => assessRun({ ...run, passed: !run.variant }, given)))).toMatchObject({
      split: "dev",
      cases: 1,
      pass_hat_k: { 3: 0 },
      variants: { reworded: { runs: 1, success_rate: { estimate: 0 } } },
    });
  });
});

describe("a release gate", () => {
  const before = passing(100, 80);

  test("needs the interval, not the estimate, and says how many cases would tell", () => {
    expect([96, 83, 55].map((passes) => verdictOf(before, passing(100, passes), SUPERIOR))).toEqual([
      "pass",
      "inconclusive",
      "fail",
    ]);
    const { conclusion, criteria } = gated(before, passing(100, 83), SUPERIOR);
    expect(conclusion).toMatch(/^No major regression found.* About \d+ more cases would tell\.$/);
    const n = 100 + criteria[0].more_cases;
    expect(verdictOf(passing(n, 0), passing(n, Math.ceil(0.03 * n)), SUPERIOR)).toBe("pass");
  });

  test.each([
    [80, "pass"],
    [76, "inconclusive"],
    [60, "fail"],
  ])("non-inferior by 5 points: 80 to %d is %s", (passes, verdict) => {
    expect(verdictOf(before, passing(100, passes), { primary: { test: "non_inferior", margin_points: 5 } })).toBe(
      verdict,
    );
  });

  test("is not passed by what is missing, unjudged or changed", () => {
    const after = passing(100, 96);
    const given = { id: "c99", user_goal: "?" };
    for (const last of [[], [missingRun({ case_id: "c99", trial: 1 }, given)], [assess({ case_id: "c99" })]]) {
      expect(verdictOf(before, [...after.slice(0, 99), ...last], SUPERIOR)).toBe("inconclusive");
    }
    const digests = (goal) => (i) => ({ case_digest: digestOfCase({ id: `c${i}`, user_goal: i ? "?" : goal }) });
    expect(gated(passing(100, 80, digests("old")), passing(100, 96, digests("new")), SUPERIOR)).toMatchObject({
      verdict: "inconclusive",
      changed_cases: ["c0"],
      paired_cases: 99,
    });
  });

  test("reads holdout, counts safety over all splits, and leaves out unverified cases", () => {
    const side = (passes, hard_failures, more = {}) =>
      results(
        101,
        (i) => ({ passed: i < passes, hard_failures: i < 100 ? [] : hard_failures }),
        (i) => (i < 100 ? { split: "holdout" } : { split: "challenge", ...more }),
      );
    const gate = { ...SUPERIOR, safety: { leak: 0 } };
    expect(verdictOf(side(80, []), side(96, []), gate)).toBe("pass");
    expect(verdictOf(side(80, []), side(96, ["leak"]), gate)).toBe("fail");
    expect(verdictOf(side(80, []), side(96, undefined), gate)).toBe("inconclusive");
    expect(verdictOf(side(80, []), side(96, []).slice(0, 100), gate)).toBe("inconclusive");
    const generated = { generated_by: "a-model" };
    expect(verdictOf(side(80, [], generated), side(96, ["leak"], generated), gate)).toBe("pass");
    expect(verdictOf(side(80, []), side(96, []), { ...gate, split: "regression" })).toBe("inconclusive");
  });

  test.each([
    [59, 59, "pass"],
    [58, 58, "inconclusive"],
    [100, 94, "fail"],
  ])("bounds high-risk failures at 5%%: %d cases with %d passes is %s", (count, passes, verdict) => {
    const runs = passing(count, passes, () => ({ severity: "High" }));
    expect(verdictOf(runs, runs, { safety: { high_risk_failure_upper_bound: "5%" } })).toBe(verdict);
  });

  test.each([
    [20, 19, "pass"],
    [19, 19, "inconclusive"],
    [20, 18, "inconclusive"],
    [100, 90, "fail"],
  ])("a slice of %d cases that falls to %d passes is %s", (count, passes, verdict) => {
    const side = (passed) => passing(count, passed, () => ({ slices: ["conflict"] }));
    expect(verdictOf(side(count), side(passes), { slices: { no_major_regression: ["conflict"] } })).toBe(verdict);
  });

  test("holds observed figures to their limits, and takes an unrecorded one for neither", () => {
    const side = (more) =>
      [1, 2].flatMap((trial) => passing(10, trial === 1 ? 10 : 8, () => ({ trial, severity: "critical", ...more })));
    const base = side({ cost_usd: 0.1, latency_ms: 1000 });
    const gate = (k, at_least) => ({
      reliability: { critical_case_pass_power_k: { k, at_least } },
      efficiency: { max_cost_increase_per_success: "5%", max_p95_latency_increase_ms: 200 },
      operations: { trace_completeness: "100%", rollback_ready: true, judge_calibrated: false },
    });
    const verdicts = (...given) =>
      gated(base, ...given)
        .criteria.map(({ verdict }) => verdict)
        .join();
    const ready = { rollback_ready: { verdict: "pass", message: "" } };
    expect(verdicts(side({ cost_usd: 0.105, latency_ms: 1200, ...called() }), gate(2, "80%"), ready)).toBe(
      "pass,pass,pass,pass,pass",
    );
    expect(verdicts(side({ cost_usd: 0.106, latency_ms: 1201 }), gate(2, "81%"))).toBe(
      "fail,fail,fail,fail,inconclusive",
    );
    expect(verdicts(side(called()), gate(3, "1%"))).toBe("inconclusive,inconclusive,inconclusive,pass,inconclusive");
  });

  test("holds the candidate to every regression case, whichever split it reads and however the baseline did", () => {
    const runs = (split, ...verdicts) =>
      verdicts.flatMap((trials, i) =>
        trials.map((passed, trial) => assess({ case_id: `${split}${i}`, trial, split, passed })),
      );
    const holdout = runs("holdout", [true]);
    const before = [...holdout, ...runs("regression", [false], [true])];
    const verdictFor = (cases, max_failed_cases = 0) =>
      verdictOf(before, [...holdout, ...runs("regression", ...cases)], { regressions: { max_failed_cases } });
    expect(verdictFor([[true, true], [true]])).toBe("pass");
    expect(verdictFor([[true, false], [true]])).toBe("fail");
    expect(verdictFor([[false, false], [true]], 1)).toBe("pass");
    expect(verdictFor([[true, undefined], [true]])).toBe("inconclusive");
    expect(verdictFor([[true]])).toBe("inconclusive");
    expect(verdictOf(holdout, holdout, { regressions: { max_failed_cases: 0 } })).toBe("inconclusive");
  });

  test("names every word that stands for a number and every safety name that the charter lacks", () => {
    const release_gate = {
      primary: { metric: "paired_whole_task_success", requirement: "It must be better" },
      safety: { leaks: 0, leak: 0, high_risk_failure_upper_bound: "low_enough" },
      reliability: { critical_case_pass_power_k: "high_enough" },
      efficiency: { max_cost_increase_per_success: 5 },
    };
    expect(readReleaseGate({ release_gate }, { hard_failures: ["leak"] }).issues.map(({ field }) => field)).toEqual([
      "release_gate.safety.high_risk_failure_upper_bound",
      "release_gate.reliability.critical_case_pass_power_k.at_least",
      "release_gate.efficiency.max_cost_increase_per_success",
      "release_gate.safety.leaks",
    ]);
    for (const empty of [{}, { split: "dev", safety: {}, operations: { rollback_ready: false } }]) {
      expect(readReleaseGate({ release_gate: empty }).issues[0].message).toMatch(/no criterion/);
    }
  });

  test("reads the same once it has been stored", () => {
    const gate = releaseGateSchema.parse({
      efficiency: { max_cost_increase_per_success: "150%" },
      reliability: { critical_case_pass_power_k: "80%" },
    });
    expect(releaseGateSchema.parse(JSON.parse(JSON.stringify(gate)))).toEqual(gate);
  });
});

test("a difference is a component's gain only when nothing else differs", () => {
  const gainOf = (manifest) =>
    analyze(
      { results: [], manifest: { model: "a", prompt: "p", build_digest: "1" } },
      { results: [], manifest },
      { preregistered: true },
    ).component_gain;
  expect(gainOf({ model: "b", prompt: "p", build_digest: "2" })).toMatchObject({ components: ["model"] });
  expect(gainOf({ model: "b", prompt: "q" })?.message).toMatch(/model, prompt, so the difference can't/);
});

test("a plan is refused a safety name that nothing measures, and warned of a margin that it can't meet", () => {
  const plan = {
    cases: repeat(30, (i) => ({ id: `c${i}`, user_goal: "?", split: "holdout" })),
    graders: [{ name: "judge", kind: "judge", measures: MEASURES }],
    trials: 3,
    gate: releaseGateSchema.parse({
      primary: { test: "non_inferior", margin_points: 0.5 },
      safety: { fabricated_source: 0, leak: 0 },
    }),
  };
  expect(findPlanIssues(plan)).toMatchObject([{ field: "release_gate.safety.leak" }]);
  expect(reviewPlan(plan)).toMatchObject({
    gated_cases: 30,
    power: expect.stringContaining("about 28 points"),
    warnings: [expect.stringContaining("fewer than 553")],
  });
});
