import { describe, expect, test } from "vitest";
import { policyRuleSchema } from "../policies/policy.ts";
import { findWindowBreaches } from "../policies/window.ts";
import { countRuns } from "../risk/count-runs.ts";
import { decideRisk } from "../risk/decide-risk.ts";
import { sampleValue } from "../sampling/decide-sampling.ts";
import { forecastPolicy } from "./forecast-policy.ts";
import { estimateJudge } from "./judge-rates.ts";
import { askAhead, leastRunsToPass, looksUpTo, riskChances } from "./risk-chances.ts";
import { EACH_SCORE, windowChances } from "./window-chances.ts";

const draw = (flagged, passed, odds = 1) => ({
  own: false,
  odds,
  flagged: { unanswered: 0, ...flagged },
  passed: { unanswered: 0, ...passed },
});
/** It catches 90%, with 3% false alarms. */
const MEASURED = [draw({ bad: 90, good: 27 }, { bad: 10, good: 873 })];
const LIMIT = { at_most: 0.05, confidence: 0.95, basis: "truth" };

function forecast(form, sampled, more = {}) {
  const rule = { evaluator: "e", measure: "m", when: "equals", threshold: false, action: "block", ...form };
  const version = { executions: sampled, stored: sampled, sampled };
  return forecastPolicy({
    rule: policyRuleSchema.parse(rule),
    agent: "support",
    evidence: { to: "production", days: 30, environments: null, min_evaluations: 10 },
    volume: { versions: [version], per_day: version },
    labels: MEASURED,
    ...more,
  });
}

describe("a window's chances", () => {
  test.each([
    [{ evaluations: 4, share: 0.25 }, 4],
    [{ evaluations: 5, share: 0.4 }, 8],
    [{ evaluations: 5, share: 0.5 }, 10],
    [{ evaluations: 3, share: 0 }, 10],
    [EACH_SCORE, 10],
  ])("of %o over %i scores are those of every possible history", (window, scores) => {
    let stopped = 0;
    for (let history = 0; history < 2 ** scores; history++) {
      const isBad = Array.from({ length: scores }, (_, place) => (history >> place) & 1);
      const entries = isBad.map((bad) => ({ state: bad ? "breach" : "good", weight: 1 }));
      if (findWindowBreaches(entries, window, () => true).length > 0)
        stopped += isBad.reduce((chance, bad) => chance * (bad ? 0.3 : 0.7), 1);
    }
    expect(windowChances(window, 0.3, scores, 1).stopped).toBeCloseTo(stopped, 10);
  });

  test("are close to those of seeded histories that are many windows long", () => {
    const window = { evaluations: 100, share: 0.05 };
    const fired = Array.from({ length: 800 }, (_, seed) => {
      const stateAt = (place) => (sampleValue(`${seed}`, `${place}`) < 0.03 ? "breach" : "good");
      const entries = Array.from({ length: 400 }, (_, place) => ({ state: stateAt(place), weight: 1 }));
      return findWindowBreaches(entries, window, () => true).length > 0;
    });
    const { stopped } = windowChances(window, 0.03, 400, 10);
    expect(Math.abs(stopped - fired.filter(Boolean).length / 800)).toBeLessThan(0.04);
  });
});

test.each([
  ["a rule", false, "truth", 0.02, 300, false],
  ["a rule", false, "truth", 0.08, 300, false],
  ["a judge", true, "judged", 0.06, 300, false],
  ["a judge", true, "truth", 0.01, 300, true],
  ["a judge", true, "truth", 0.2, 200, false],
])(
  "the chances under %s (%s, %s) at a rate of %d are those of seeded versions",
  (_, isJudge, basis, rate, scores, isReviewed) => {
    const open = askAhead({ ...LIMIT, basis }, isJudge, isJudge ? MEASURED : []);
    const flags = isJudge ? { real: rate * 0.9, mistaken: (1 - rate) * 0.03 } : { real: rate, mistaken: 0 };
    const histories = Array.from({ length: 400 }, (_, seed) => {
      const runs = Array.from({ length: scores }, (_, place) => {
        const value = sampleValue(`${seed}`, `${place}`);
        const isFlagged = value < flags.real + flags.mistaken;
        return { isFlagged, isBad: isReviewed && isFlagged ? value < flags.real : null };
      });
      const verdictAt = (size) =>
        decideRisk({ ...open.question, whole: { counts: countRuns(runs.slice(0, size)) } }, open.errors).verdict;
      return looksUpTo(scores).map(verdictAt);
    });
    const seen = {
      stopped: histories.filter((verdicts) => verdicts.includes("fail")),
      passed: histories.filter((verdicts) => !verdicts.includes("fail") && verdicts.at(-1) === "pass"),
      ever_passed: histories.filter((verdicts) => verdicts.find((verdict) => verdict !== "inconclusive") === "pass"),
    };
    const chances = riskChances(open, flags, scores, isReviewed);
    for (const [key, { length }] of Object.entries(seen))
      expect(Math.abs(chances[key] - length / 400)).toBeLessThan(0.06);
    expect(Math.max(chances.passed, chances.stopped)).toBeGreaterThan(0.1);
  },
);

test("one bad score passes a bad version on few scores, and stops a flawless one on many", () => {
  const [flawless, , bad] = forecast({}, 50, { labels: [] }).cases;
  expect(flawless.unreviewed.stopped).toBeCloseTo(1 - 0.97 ** 50, 3);
  expect(flawless.reviewed).toMatchObject({ passed: 1, stopped: 0 });
  expect(bad.unreviewed.ever_passed).toBeCloseTo((1 - 0.09 - 0.027) ** 10, 3);
  expect(forecast({}, 9, { labels: null }).cases[0]).toMatchObject({ unreviewed: { unproven: 1 }, reviewed: null });
});

test.each([50, 1000, 1_500_000])("a risk policy keeps to its confidence at %i scores", (scores) => {
  for (const { version, unreviewed, reviewed } of forecast({ risk: LIMIT }, scores).cases) {
    for (const { passed, stopped, unproven, ever_passed } of [unreviewed, reviewed]) {
      expect(version === "bad" ? ever_passed : stopped).toBeLessThan(0.05);
      expect(passed + stopped + unproven).toBeCloseTo(1, 3);
    }
  }
});

test("an unknown volume and an unmeasured judge are named as assumptions, and such a judge passes nothing on the truth", () => {
  const known = forecast({ risk: LIMIT }, 1000);
  expect([known.is_assumed, known.cases[1].reviewed.passed > 0.9]).toEqual([false, true]);
  const unknown = forecast({ risk: LIMIT }, 0, { volume: null, labels: [] });
  expect(unknown).toMatchObject({ is_assumed: true, volume: { source: "assumed", sampled: null } });
  expect(unknown.message).toMatch(/^An example only/);
  expect(unknown.grounds.join(" ")).toMatch(/volume is unknown.*flags is unknown.*scores alone pass no version/);
  expect(unknown.cases[0].reviewed.unproven).toBe(1);
});

test("the fewest runs to pass are those at which the gate does", () => {
  expect(leastRunsToPass(LIMIT, false)).toBe(91);
  expect(leastRunsToPass({ ...LIMIT, basis: "judged" }, true)).toBe(91);
  expect(leastRunsToPass(LIMIT, true)).toBeGreaterThan(91);
});

test("a judge's rates allow for flags being drawn more often, and no mistake yet is not a rate of 0", () => {
  const { catches, false_alarms } = estimateJudge([draw({ bad: 900, good: 270 }, { bad: 10, good: 873 }, 0.1)]);
  expect([catches.rate, false_alarms.rate]).toEqual([expect.closeTo(0.9, 1), expect.closeTo(0.03, 3)]);
  expect(estimateJudge([draw({ bad: 2, good: 0 }, { bad: 0, good: 49 })])).toMatchObject({
    catches: { source: "assumed", labels: 2 },
    false_alarms: { source: "measured", rate: 0.01 },
  });
});
