import { expect, test } from "vitest";
import { countOwnLabels, countVerdicts } from "./count-labels.ts";
import { countRuns } from "./count-runs.ts";
import { decideRisk } from "./decide-risk.ts";
import { MOST_POINTS, traceBounds } from "./trace-bounds.ts";

const sampleOf = (count, isFlagged = () => false) =>
  Array.from({ length: count }, (_, place) => ({ place, at: place * 1000, isFlagged: isFlagged(place), isBad: null }));

const questionOn = (runs, labels = null) => ({
  at_most: 0.05,
  confidence: 0.95,
  basis: "truth",
  is_judge: labels !== null,
  is_cut: false,
  whole: { counts: countRuns(runs), ...(labels && { labels: countOwnLabels(labels) }) },
  recent: [],
  judge_errors: countVerdicts(labels ?? []),
});

const trace = (runs, labels = null) =>
  traceBounds(questionOn(runs, labels), runs.toReversed(), labels && { own: labels, measuring: labels });

test.each([0, 1, 7, 40, 41, 50_000])("%i runs give at most 40 points, each later than the one before", (count) => {
  const sizes = trace(sampleOf(count)).map(({ runs }) => runs);
  expect(sizes).toEqual([...new Set(sizes)].sort((a, b) => a - b));
  expect([sizes.length, sizes.at(-1) ?? 0]).toEqual([Math.min(count, MOST_POINTS), count]);
});

test("each point is the decision on the runs and labels up to it", () => {
  const runs = sampleOf(400, (place) => place % 50 === 9);
  const labels = runs
    .filter(({ place }) => place % 2)
    .map((run) => ({ ...run, isBad: run.isFlagged, draw: "random", weight: 1, own: true, value: 0, groups: [] }));
  for (const given of [null, labels])
    for (const { at, runs: count, ...bounds } of trace(runs, given)) {
      const then = questionOn(runs.slice(0, count), given?.filter(({ place }) => place < count) ?? null);
      expect(decideRisk(then)).toMatchObject(bounds);
      expect(Date.parse(at)).toBe((count - 1) * 1000);
    }
});

test("a bad hour in the past shows, though the whole sample passes", () => {
  const points = trace(sampleOf(8000, (place) => place >= 3900 && place < 4000 && place % 2 === 0));
  expect(points.filter(({ low }) => low > 0.05).map(({ runs }) => runs)).toContain(4000);
  expect(points.at(-1).high).toBeLessThan(0.05);
});
