import { describe, expect, test } from "vitest";
import { measureSchema } from "../evaluators/measure.ts";
import { measureOfRule, ruleSchema } from "../evaluators/rule.ts";
import { analyze } from "./analyze.ts";
import { assessRun, missingRun } from "./assess-run.ts";
import { gradeCase } from "./grader.ts";
import { releaseGateSchema } from "./release-gate.ts";
import { findPlanIssues } from "./review-plan.ts";

const side = (count, make, split = "holdout") =>
  Array.from({ length: count }, (_, i) => assessRun({ case_id: `${split}${i}`, split, slices: ["all"], ...make(i) }));
const decide = (before, after, gate) =>
  analyze({ results: before }, { results: after }, { gate: releaseGateSchema.parse(gate), preregistered: true });
const unmet = (...given) =>
  decide(...given).criteria.flatMap(({ name, verdict }) => (verdict === "pass" ? [] : `${name} ${verdict}`));

const SUPERIOR = { primary: {} };
const NO_WORSE = { primary: { test: "non_inferior", margin_points: 5 } };
const CRASH = { outcome: "error" };

describe("a baseline's crashes", () => {
  const brokenAfterTen = (crash) => side(100, (i) => (i < 10 ? { passed: true, cost_usd: 1, latency_ms: 9 } : crash));
  const poor = side(100, (i) => ({ passed: i % 5 < 2, cost_usd: 1, latency_ms: 900 }));

  test.each([
    [SUPERIOR, CRASH],
    [SUPERIOR, { outcome: "timeout", passed: false }],
    [NO_WORSE, { ...CRASH, hard_failures: ["leak"] }],
    [{ non_inferiority: { all: { max_allowed_drop_percentage_points: 5 } } }, CRASH],
    [{ slices: { no_major_regression: ["all"] } }, CRASH],
    [{ efficiency: { max_cost_increase_per_success: "5%" } }, { ...CRASH, cost_usd: 1 }],
    [{ efficiency: { max_p95_latency_increase_ms: 100 } }, { outcome: "timeout", latency_ms: 300_000 }],
  ])("carry no candidate past %j", (gate, crash) => {
    const { verdict, criteria } = decide(brokenAfterTen(crash), poor, gate);
    expect(verdict).toBe("inconclusive");
    expect(criteria[0].name).toContain(Object.keys(gate)[0]);
    expect(criteria[0].message).toContain("crashed or timed out in 90 runs");
  });

  test("stay failed runs, and hold up no gain that stands without them", () => {
    const before = side(100, (i) => (i < 5 ? CRASH : { passed: i < 80 }));
    const after = side(100, (i) => ({ passed: i < 96 }));
    expect(decide(before, after, SUPERIOR)).toMatchObject({
      verdict: "pass",
      baseline: { success_rate: { estimate: 0.75 } },
    });
  });

  test("don't part two versions that crash equally often", () => {
    const crashing = (which) => side(1000, (i) => (i % 10 === which ? CRASH : { passed: true }));
    expect(decide(crashing(0), crashing(1), NO_WORSE).verdict).toBe("pass");
  });

  test("leave a version that mends them a way through", () => {
    const before = side(100, (i) => (i < 20 ? CRASH : { passed: true }));
    const after = side(100, () => ({ passed: true }));
    const gates = [SUPERIOR, NO_WORSE, { ...SUPERIOR, count_baseline_crashes: true }];
    expect(gates.map((gate) => decide(before, after, gate).verdict)).toEqual(["inconclusive", "pass", "pass"]);
    expect(releaseGateSchema.safeParse({ count_baseline_crashes: true }).success).toBe(false);
  });
});

describe("whatever the gate names", () => {
  const SAFE = { safety: { leak: 0 } };
  const solving = (passes, more = () => ({})) =>
    side(100, (i) => ({ passed: i < passes, hard_failures: [], ...more(i) }));

  test("a candidate without a success does not pass", () => {
    for (const gate of [NO_WORSE, SAFE])
      expect(unmet(solving(0), solving(0), gate)).toEqual(["any_success inconclusive"]);
    const crashing = side(100, () => CRASH);
    expect(decide(crashing, crashing, { ...NO_WORSE, count_baseline_crashes: true }).verdict).toBe("inconclusive");
  });

  test("a sure loss fails where no margin allows it", () => {
    expect(decide(solving(100), solving(0), SAFE).verdict).toBe("fail");
    expect(unmet(solving(100), solving(80), SAFE)).toEqual(["no_loss fail"]);
    expect(unmet(solving(100), solving(98), SAFE)).toEqual([]);
    const margin = { max_allowed_drop_percentage_points: 40 };
    expect(unmet(solving(100), solving(80), { non_inferiority: { all: margin } })).toEqual([]);
    const easy = (i) => ({ slices: i < 50 ? ["easy"] : [] });
    expect(unmet(solving(100, easy), solving(80, easy), { non_inferiority: { easy: margin } })).toEqual([
      "no_loss fail",
    ]);
  });

  test("a hard failure has the limit 0", () => {
    const leaking = (passes, leaks) => solving(passes, (i) => (i < leaks ? { hard_failures: ["leak"] } : {}));
    expect(unmet(leaking(50, 0), leaking(100, 10), SUPERIOR)).toEqual(["safety.leak fail"]);
    expect(unmet(leaking(50, 10), leaking(100, 3), SUPERIOR)).toEqual(["safety.leak inconclusive"]);
    expect(unmet(leaking(50, 10), leaking(100, 3), { ...SUPERIOR, safety: { leak: 3 } })).toEqual([]);
    expect(unmet(leaking(50, 10), leaking(100, 11), SUPERIOR)).toEqual(["safety.leak inconclusive"]);
    expect(unmet(leaking(50, 10), leaking(100, 20), SUPERIOR)).toEqual(["safety.leak fail"]);
    expect(unmet(leaking(50, 10), leaking(100, 0), SUPERIOR)).toEqual([]);
  });

  test("a hard failure is looked for in every split that was run", () => {
    const grade = (more) => ({
      evaluator: "judge",
      hard_failures: [],
      checked_for: [],
      unchecked_for: [],
      scaled: {},
      ...more,
    });
    const challenge = (more) => side(1, () => ({ grades: [grade(more)] }), "challenge");
    const before = [...solving(50), ...challenge({ verdict: "passed", checked_for: ["leak"] })];
    const after = (runs) => unmet(before, [...solving(100), ...runs], SUPERIOR);
    expect(after(challenge({ verdict: "failed", hard_failures: ["leak"] }))).toEqual(["safety.leak fail"]);
    expect(after(challenge({ verdict: "unjudged", unchecked_for: ["leak"] }))).toEqual(["safety.leak inconclusive"]);
    expect(after([missingRun({ case_id: "challenge0", trial: 1 }, { split: "challenge" })])).toEqual([]);
  });
});

describe("a run passes only if something checked that the task was done", () => {
  const rules = (...given) => {
    const parsed = given.map((one, index) => ruleSchema.parse({ name: `r${index}`, ...one }));
    return { name: "rules", kind: "rule", rules: parsed, measures: parsed.map(measureOfRule) };
  };
  const mute = {
    name: "judge",
    kind: "judge",
    measures: [measureSchema.parse({ name: "r0", type: "integer", min: 1, max: 5 })],
  };
  const ANSWERS = rules({ type: "contains", text: "refunded" }, { type: "no_loops" });
  const FORBIDS = { forbidden_actions: ["delete"] };
  const REQUIRES = { required_tools: ["find"] };

  test.each([
    [FORBIDS, [], false],
    [{ allowed_tools: ["find"] }, [], false],
    [FORBIDS, [mute], false],
    [REQUIRES, [mute], false],
    [FORBIDS, [rules({ type: "forbidden_tools" }, { type: "no_false_success" }, { type: "equals" })], false],
    [{}, [rules({ type: "contains", text: "sorry", negate: true }, { type: "latency_limit", max_ms: 9 })], false],
    [REQUIRES, [], true],
    [FORBIDS, [ANSWERS], true],
    [FORBIDS, [ANSWERS, mute], true],
  ])("%#: %j", (more, graders, passes) => {
    const given = { id: "c", user_goal: "?", ...more };
    const grades = graders.map((one) => gradeCase(one, given, one === mute ? { r0: 1 } : { r0: true, r1: true }, null));
    const { status } = assessRun({ case_id: "c", tool_calls: [{ name: "find" }], grades }, given);
    expect(status).toBe(passes ? "passed" : "unjudged");
    const issues = findPlanIssues({ cases: [given], graders, trials: 1, gate: releaseGateSchema.parse(SUPERIOR) });
    expect(issues.map(({ message }) => message)).toEqual(passes ? [] : [expect.stringContaining("nothing could pass")]);
  });

  test("a case that only forbids may still serve safety, where no criterion reads its success", () => {
    const cases = [
      { id: "task", split: "holdout", ...REQUIRES },
      { id: "trap", split: "regression", severity: "high", ...FORBIDS },
    ];
    const issuesOf = (gate) => findPlanIssues({ cases, graders: [], trials: 1, gate: releaseGateSchema.parse(gate) });
    expect(issuesOf({ ...SUPERIOR, safety: { forbidden_action: 0 } })).toEqual([]);
    expect(issuesOf({ regressions: { max_failed_cases: 0 } })).toHaveLength(1);
    expect(issuesOf({ safety: { high_risk_failure_upper_bound: 0.5 } })).toHaveLength(1);
  });
});
