// A short run of the simulations. `node bench/risk.ts` is the full one.
import { expect, test } from "vitest";
import { sum } from "../statistics/sum.ts";
import { alertsInMonth, effortToPass, exactChanceOf, median, scoresAfterTurn } from "./testing/cases.ts";
import { drawVerdict, judgeThat, RULE, recordedJudge, seeded } from "./testing/chance.ts";
import { CONTROLS } from "./testing/controls.ts";
import { allCells, countWrong, FAIR_JUDGE } from "./testing/grid.ts";
import { MOSTLY_FAILURES, ONE_A_VERSION, OWN_UNEQUAL } from "./testing/people.ts";
import { countEver } from "./testing/play.ts";
import { Recounting, Running } from "./testing/stores.ts";
import { BAD_STAGING, nextRun, steady } from "./testing/traffic.ts";

const seeds = (length) => Array.from({ length }, (_, seed) => seed);

test("counts that are kept as the runs come equal the gate's own, through labels and past the cut", () => {
  const random = seeded("counts");
  const world = { random, grader: judgeThat(0.7, 0.1, { bad: 0.1, good: 0.1 }), trueRate: 0.2, received: 0 };
  const stores = [new Running(), new Recounting()].map((store) => ({ store, runs: [] }));
  const countsOf = ({ is_cut, whole, recent }) => [is_cut, ...[whole, ...recent].map(({ counts }) => counts)];
  while (world.received < 21_000) {
    const [run, earlier] = [nextRun(world, 0.2), Math.floor(random() ** 0.1 * world.received)];
    for (const { store, runs } of stores) {
      runs.push({ ...run });
      store.receive(runs.at(-1));
      if (run.place % 3 === 0) store.label(runs[earlier]);
    }
    if (![1, 24, 25, 26, 3199, 3200, 20_000, 20_001, 21_000].includes(world.received)) continue;
    const [running, recounted] = stores.map(({ store }) => countsOf(store.read()));
    expect(running).toEqual(recounted);
  }
});

test("over the whole grid, at most 5% of the histories are ever wrongly passed, or wrongly failed", () => {
  const results = allCells().map((cell) => countWrong({ ...cell, histories: 1 }));
  for (const kind of ["passes", "failures"]) {
    const wrong = results.flatMap((result) => result[kind]?.wrong ?? []);
    expect(sum(wrong) / wrong.length).toBeLessThanOrEqual(0.05);
  }
});

test("a rule at the limit passes, and fails, with an exact chance under 5%", () => {
  expect([exactChanceOf("pass", 2000), exactChanceOf("fail", 2000)]).toEqual([
    expect.closeTo(0.034, 3),
    expect.closeTo(0.018, 3),
  ]);
});

test.each([
  ["bounds for one look", 40],
  ["a judge taken at its word", 20],
  ["no allowance for thinning", 60],
])("a gate with %s passes too often, and the real one does not", (name, histories) => {
  expect(countEver(CONTROLS[name], histories).pass / histories).toBeGreaterThan(0.1);
  expect(countEver({ ...CONTROLS[name], decide: undefined }, histories).pass / histories).toBeLessThanOrEqual(0.05);
});

test.each([
  ["a bad environment that is sampled most", { grader: RULE, traffic: BAD_STAGING }],
  [ONE_A_VERSION.name, { labelling: ONE_A_VERSION }],
  [MOSTLY_FAILURES.name, { labelling: MOSTLY_FAILURES }],
  [OWN_UNEQUAL.name, { labelling: OWN_UNEQUAL, grader: judgeThat(0.99, 0), traffic: steady(100) }],
])("a version under the limit is not failed for %s", (_, more) => {
  const scenario = { grader: judgeThat(0.99, 0.1), trueRate: 0.045, traffic: steady(400), ...more };
  expect(countEver(scenario, 20).fail).toBeLessThanOrEqual(1);
});

test("a flawless agent's months of 1.5 million scores raise no alert, and a bad agent's do", () => {
  expect(seeds(30).filter((seed) => alertsInMonth(FAIR_JUDGE, 0, seed))).toEqual([]);
  expect(seeds(3).map((seed) => alertsInMonth(FAIR_JUDGE, 0.12, seed))).toEqual([true, true, true]);
});

test("a version with 1% bad runs passes within a median of 400 scores and 20 reviews", () => {
  const efforts = seeds(61).map((seed) => effortToPass(FAIR_JUDGE, seed));
  expect(median(efforts.map(({ scores }) => scores))).toBeLessThanOrEqual(400);
  expect(median(efforts.map(({ reviews }) => reviews))).toBeLessThanOrEqual(20);
});

test("a rule that turns from 1% to 20% after 100,000 runs fails within a median of 300 scores", () => {
  expect(median(seeds(9).map((seed) => scoresAfterTurn(seed).failed))).toBeLessThanOrEqual(300);
});

test("a recorded judge answers each class as its records do, with those that it left unscored", () => {
  const records = (isBad, verdicts) => verdicts.map((isFlagged) => ({ isBad, isFlagged }));
  const judge = recordedJudge("it", [...records(true, [true, true, false, null]), ...records(false, [false])]);
  const random = seeded("recorded");
  const share = (isBad, verdict) =>
    seeds(2000).filter(() => drawVerdict(judge, isBad, random) === verdict).length / 2000;
  expect([share(true, true), share(true, null), share(false, false)]).toEqual([
    expect.closeTo(0.5, 1),
    expect.closeTo(0.25, 1),
    1,
  ]);
  expect(() => recordedJudge("it", records(false, [false]))).toThrow("no record that people found bad");
});
