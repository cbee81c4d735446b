import { expect, test } from "vitest";
import { HOUR_MS } from "../time/durations.ts";
import { chooseSample } from "./choose-sample.ts";
import { countRuns, countWhole, onePerGroup, takeSamples } from "./count-runs.ts";
import { decideRisk } from "./decide-risk.ts";
import { NO_COUNTS } from "./facts.ts";
import { RULE } from "./testing/chance.ts";
import { questionFor } from "./testing/play.ts";

const traffic = (executions, rate, hour = 0, more = {}) => ({ executions, rate, hour: hour * HOUR_MS, ...more });
const choose = (...strata) => chooseSample(strata, 0, 20_000);
const run = (more = {}) => ({
  isAlways: false,
  rate: 1,
  value: 0.5,
  groups: [],
  isFlagged: false,
  isBad: null,
  ...more,
});
const runs = (length, more = () => ({})) =>
  Array.from({ length }, (_, at) => run({ value: ((at * 0.618) % 1) * (more(at).rate ?? 1), ...more(at) }));
const decide = (counts) => decideRisk({ ...questionFor(RULE), whole: { counts: { ...NO_COUNTS, ...counts } } });

test("the sample takes the rate that can show the most, and counts what it lacks or leaves out", () => {
  expect(choose(traffic(1000, 1), traffic(3, 0.01))).toMatchObject({ rate: 1, thinned: 0 });
  expect(choose(traffic(100, 1), traffic(5000, 0.25))).toMatchObject({ rate: 0.25, thinned: 75 });
  expect(choose(traffic(100, 1, 0, { isAlways: true }), traffic(5000, 0.25))).toMatchObject({ rate: 0.25, thinned: 0 });
  expect(choose(traffic(500, 0))).toMatchObject({ rate: 0 });
  expect(choose()).toMatchObject({ rate: 0, strata: [], is_cut: false });
  const lacking = countWhole(runs(100), choose(traffic(200, 0.5), traffic(41, 0)), 0.05);
  expect(lacking).toMatchObject({ runs: 121, unsampled: 21 });
});

test("only the newest hours count once they fill the sample, which failures that are always judged can't do", () => {
  const hours = (each) => [0, 1, 2, 3].flatMap(each);
  expect(choose(traffic(10, 1), ...hours((hour) => traffic(24_000, 0.5, hour)))).toMatchObject({
    from: 2 * HOUR_MS,
    is_cut: true,
    thinned: 0,
    strata: [{ rate: 0.5, executions: 48_000 }],
  });
  const failing = hours((hour) => [traffic(30_000, 1, hour, { isAlways: true }), traffic(50_000, 0.01, hour)]);
  expect(choose(...failing)).toMatchObject({ from: 0, is_cut: false, rate: 0.01 });
});

test("a run that is always judged counts only if the rate would have taken it", () => {
  const [taken, left] = [0.05, 0.5].map((value) => run({ isAlways: true, rate: 0.1, value }));
  const choice = choose(traffic(2, 1, 0, { isAlways: true }), traffic(1000, 0.1));
  expect(takeSamples([taken, left], choice, 0.05).whole).toEqual([taken]);
});

test("each pair of a score and a label is counted once", () => {
  const answers = [true, false, null];
  expect(countRuns(answers.flatMap((isFlagged) => answers.map((isBad) => ({ isFlagged, isBad }))))).toEqual({
    ...NO_COUNTS,
    ...{ runs: 9, flagged: 3, cleared: 1, confirmed: 1, missed: 2, filled: 1, unjudged: 1 },
  });
});

test("of the runs that share a conversation or a case, the one with the least sample value counts, in any order", () => {
  const some = [[0.4, "talk"], [0.1, "case"], [0.2, "case", "talk"], [0.9], [0.3, "other"]].map(([value, ...groups]) =>
    run({ value, groups }),
  );
  for (const ordered of [some, some.toReversed()])
    expect(
      onePerGroup(ordered)
        .map(({ value }) => value)
        .sort(),
    ).toEqual([0.1, 0.3, 0.9]);
});

test("a lucky pick of trials passes nothing, and an unlucky one fails nothing", () => {
  const trials = (isFlagged) =>
    countRuns(onePerGroup(runs(1000, (at) => ({ groups: [at % 100], value: at / 1000, isFlagged: isFlagged(at) }))));
  const [lucky, unlucky] = [trials((at) => at >= 950), trials((at) => at < 20)];
  expect([lucky, unlucky]).toMatchObject([
    { runs: 100, flagged: 0, luck: 5 },
    { runs: 100, flagged: 20, luck: -18 },
  ]);
  expect([lucky, unlucky].map((counts) => decide(counts).verdict)).toEqual(["inconclusive", "inconclusive"]);
  expect([lucky, unlucky].map((counts) => decide({ ...counts, luck: 0 }).verdict)).toEqual(["pass", "fail"]);
  expect(trials((at) => at % 100 < 7)).toMatchObject({ flagged: 7, luck: 0 });
});

test("a thinned sample takes more runs to pass", () => {
  const needed = (thinned) => runs(300).findIndex((_, size) => decide({ runs: size, thinned }).verdict === "pass");
  expect([needed(0), needed(1)]).toEqual([91, 242]);
});

test("a stretch is thinned to the rate of traffic that may still be arriving, and only to that", () => {
  const lengths = (judged, ...strata) =>
    takeSamples(judged, choose(...strata), 0.05).recent.map(({ length }) => length);
  const staged = runs(100, () => ({ value: 0.5 }));
  expect(lengths(staged, traffic(100, 1), traffic(900, 0.002))).toEqual([0, 0, 0]);
  expect(lengths(staged, traffic(100, 1), traffic(3, 0.002))).toEqual([25, 50, 100]);
  expect(lengths(staged, traffic(900, 0.002), traffic(50, 1, 1), traffic(50, 1, 2))).toEqual([25, 50, 100]);
  const stopped = [...staged, ...runs(90, () => ({ rate: 0.1 }))];
  expect(lengths(stopped, traffic(100, 1), traffic(900, 0.1))).toEqual([25, 50, 100]);
});
