import { expect, test } from "vitest";
import { countOwnLabels } from "./count-labels.ts";
import { decideRisk } from "./decide-risk.ts";
import { NO_COUNTS } from "./facts.ts";
import { planSteps } from "./plan.ts";
import { judgeThat, RULE, seeded } from "./testing/chance.ts";
import { FAIR_JUDGE } from "./testing/grid.ts";
import { NO_LABELLING, WELL_MEASURED } from "./testing/people.ts";
import { questionFor } from "./testing/play.ts";
import { Recounting } from "./testing/stores.ts";
import { nextRun } from "./testing/traffic.ts";

/** Does what each plan says, until the gate decides or has no plan. `stored` is pairs of executions and their rate. */
function follow({ grader, trueRate, stored, labelling = NO_LABELLING }, seed) {
  const world = { random: seeded(`plan ${seed}`), grader, trueRate, received: 0 };
  const [store, all, own, actions] = [new Recounting(), [], [], []];
  const earlier = labelling.earlier?.(grader, world.random) ?? [];
  const send = (count, rate) => {
    for (let sent = 0; sent < count; sent++) store.receive(all[all.push(nextRun(world, trueRate, rate)) - 1]);
  };
  const sampled = () => all.filter(({ value }) => value < store.choose().rate);
  const take = {
    send: (count) => send(count, 1),
    judge(count) {
      const values = all.filter(({ value, rate }) => value >= rate).map(({ value }) => value);
      const rate = values.sort((a, b) => a - b)[count] ?? 1;
      Array.from(store.topUp(rate));
      store.raiseTo(rate);
    },
    review(count) {
      const open = sampled().filter(({ isFlagged, isBad }) => isFlagged !== false && isBad === null);
      for (const run of open.slice(0, count)) store.label(run);
    },
    label(count) {
      for (const run of sampled()
        .filter(({ place }) => !own.some((one) => one.place === place))
        .slice(0, count)) {
        store.label(run);
        own.push({ ...run, draw: "random", version: "v1", own: true, weight: 1 });
      }
    },
  };
  for (const [count, rate] of stored) send(count, rate);
  for (let rounds = 0; ; rounds++) {
    const risk = { ...questionFor(grader, [...earlier, ...own]), ...store.choose(), ...store.read(), cost_usd: "0.01" };
    risk.whole.labels = countOwnLabels(own);
    const decision = decideRisk(risk);
    const steps = decision.verdict === "inconclusive" && rounds < 30 ? planSteps(risk, decision) : [];
    if (steps.length === 0) return { verdict: decision.verdict, rounds, actions };
    for (const { action, runs } of steps) take[action](runs);
    actions.push(...steps.map(({ action }) => action));
  }
}

const MEASURED = { grader: FAIR_JUDGE, labelling: WELL_MEASURED };

test.each([
  ["a rule with stored runs", { grader: RULE, trueRate: 0.01, stored: [[2000, 0.01]] }, "pass", "judge"],
  ["a rule with few runs", { grader: RULE, trueRate: 0.01, stored: [[10, 1]] }, "pass", "send"],
  ["a rule with no runs", { grader: RULE, trueRate: 0, stored: [] }, "pass", "send"],
  [
    "a rule whose rate fell",
    {
      grader: RULE,
      trueRate: 0.01,
      stored: [
        [40, 1],
        [2000, 0.02],
      ],
    },
    "pass",
    "judge",
  ],
  ["a rule on a bad version", { grader: RULE, trueRate: 0.2, stored: [[2000, 0.005]] }, "fail", "judge"],
  ["a measured judge", { ...MEASURED, trueRate: 0.01, stored: [[1000, 0.1]] }, "pass", "review"],
  ["a measured judge on a bad version", { ...MEASURED, trueRate: 0.2, stored: [[1000, 0.02]] }, "fail", "judge"],
  ["an unmeasured judge", { grader: FAIR_JUDGE, trueRate: 0.005, stored: [[1000, 0.1]] }, "pass", "label"],
  [
    "a blind judge on a bad version",
    { grader: judgeThat(0.05, 0), trueRate: 0.2, stored: [[300, 1]] },
    "fail",
    "label",
  ],
])("following the plans decides %s in a few rounds", (_, scenario, verdict, action) => {
  const ends = Array.from({ length: 7 }, (_, seed) => follow(scenario, seed));
  expect(ends.map((end) => end.verdict)).toEqual(Array(7).fill(verdict));
  expect(ends.flatMap(({ actions }) => actions)).toContain(action);
  expect(ends.map(({ rounds }) => rounds).sort((a, b) => a - b)[3]).toBeLessThanOrEqual(4);
});

function planFor(counts, strata) {
  const sample = { whole: { counts: { ...NO_COUNTS, ...counts } }, strata, rate: strata[0].rate, cost_usd: "0.002" };
  const risk = { ...questionFor(RULE), ...sample };
  return planSteps(risk, decideRisk(risk));
}

test("a plan judges and prices stored runs before it asks for new ones", () => {
  expect(planFor({ runs: 5 }, [{ rate: 0.1, executions: 50 }])).toEqual([
    { action: "judge", runs: 45, cost_usd: "0.09" },
    { action: "send", runs: 41 },
  ]);
});

test("a plan knows that a sample is thinned only until its rate reaches the highest", () => {
  const strata = [0.1, 0.2].map((rate) => ({ rate, executions: 250 }));
  expect(planFor({ runs: 50, thinned: 25 }, strata)).toMatchObject([{ action: "judge", runs: 25 }]);
});

test("a full sample at the limit has no plan", () => {
  expect(planFor({ runs: 20_000, flagged: 1000 }, [{ rate: 1, executions: 20_000 }])).toEqual([]);
});

test("a few reviews of stored runs come before asking for new ones", () => {
  const flagged = { bad: 90, good: 12, unanswered: 0 };
  const risk = {
    at_most: 0.2,
    confidence: 0.95,
    basis: "truth",
    is_judge: true,
    strata: [{ rate: 1, executions: 200 }],
    rate: 1,
    is_cut: false,
    whole: { counts: { ...NO_COUNTS, runs: 200, flagged: 20 } },
    recent: [],
    judge_errors: [{ own: false, odds: 1, flagged, passed: { bad: 10, good: 388, unanswered: 0 } }],
    cost_usd: "0.01",
  };
  expect(planSteps(risk, decideRisk(risk))).toEqual([{ action: "review", runs: expect.any(Number) }]);
});

test.each(["flagged", "unjudged"])("a plan asks for no review of %s runs that were erased", (kind) => {
  const counts = { ...NO_COUNTS, runs: 200, [kind]: 3 };
  const actionsFor = (erased) => {
    const risk = {
      ...{ at_most: 0.05, confidence: 0.95, basis: "judged", is_judge: true, is_cut: false, cost_usd: null },
      ...{ strata: [{ rate: 1, executions: 200 }], rate: 1, recent: [], judge_errors: [] },
      whole: { counts, erased: { flagged: 0, unjudged: 0, [kind]: erased } },
    };
    return planSteps(risk, decideRisk(risk)).map(({ action }) => action);
  };
  expect(actionsFor(0)).toEqual(["review"]);
  expect(actionsFor(3)[0]).toBe("send");
});
