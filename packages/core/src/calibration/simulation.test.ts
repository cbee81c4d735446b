import { describe, expect, test } from "vitest";
import { measureSchema } from "../evaluators/measure.ts";
import { sampleValue } from "../sampling/decide-sampling.ts";
import { worded } from "../wording/phrase.ts";
import { assessMeasure, withoutContradicted } from "./assess-measure.ts";
import { decideCalibration } from "./standard.ts";
import { sampleOf, weighLabels } from "./weigh-labels.ts";

const SEVERE = measureSchema.parse({ name: "solved", type: "integer", min: 1, max: 5, severe: [1] });
const SEEDS = Array.from({ length: 40 }, (_, seed) => seed);

/** Park and Miller's generator. */
function generator(seed) {
  let state = 1 + Math.floor(sampleValue("simulation", String(seed)) * 2147483645);
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/**
 * The judged runs among 12,000, of which one in ten is bad. An eighth of the bad ones end in a failure that is always
 * judged, and that any judge catches; it catches the share `catches` of the others, which are sampled at 25%.
 */
function traffic(random, catches) {
  return Array.from({ length: 12_000 }, (_, place) => {
    const isBad = random() < 0.1;
    const isAlways = random() < (isBad ? 1 / 8 : 0.02);
    const judge = random() < (isBad ? (isAlways ? 1 : catches) : 0.005) ? 1 : 5;
    const judgment = { group: "v1", entry_path: isAlways ? "always" : "sampled", rate: 0.25, verdict: String(judge) };
    const entry = isAlways ? 1 : 0.25;
    return { human: isBad ? 1 : 5, judge, judgment, entry, place, isJudged: random() < entry, hash: random() };
  }).filter(({ isJudged }) => isJudged);
}
/** Overall, 20% and 99%. */
const [BLIND, GOOD] = [0.6 / 7, 0.99];

const as =
  (selection, more = () => ({})) =>
  (run) => ({
    ...run,
    ...{ selection, probability: null, isDrawn: false, isExperiment: false },
    ...more(run),
  });
const drawnWith = (chanceOf) =>
  as("random", (run) => ({ isDrawn: true, queueDraw: { queue: "all", place: run.place, chance: chanceOf(run) } }));
/** The first runs in a queue's order all have the same chance, whose size does not matter. */
const drawn = drawnWith(() => 0.03);
const flags = (runs) => runs.filter(({ judge }) => judge === 1);
const passes = (runs) => runs.filter(({ judge }) => judge === 5);
const inOrder = (runs) => runs.toSorted((a, b) => a.hash * a.entry - b.hash * b.entry);

/** Ways of labelling from which a judge can be measured. */
const FAIR = {
  "work part of a queue": (runs) => inOrder(runs).slice(0, 400).map(drawn),
  "finish a fixed share": (runs) => runs.filter(({ hash }) => hash < 0.15).map(drawnWith(({ entry }) => 0.15 * entry)),
  "finish one day's share, and then begin the next day's": (runs) => [
    ...runs.filter(({ place, hash }) => place < 6000 && hash < 0.3).map(drawnWith(({ entry }) => 0.3 * entry)),
    ...inOrder(runs.filter(({ place }) => place >= 6000))
      .slice(0, 2)
      .map(drawnWith(() => 0.0003)),
  ],
  "finish a gate's draw, which takes more of the flags": (runs) => {
    const chanceOf = ({ judge }) => (judge === 1 ? 0.12 : 0.035);
    return runs
      .filter((run) => run.hash * run.entry < chanceOf(run))
      .map(as("random", (run) => ({ isDrawn: true, gateDraw: "v1", probability: chanceOf(run) })));
  },
  "finish the flags before a share draws some of them": (runs) =>
    [...flags(runs).filter(({ hash }) => hash < 0.9), ...inOrder(passes(runs)).slice(0, 400)].map(drawn),
  "pick from the list of evaluations at random": (runs) => runs.slice(0, 500).map(as("random")),
  "label every flag and a tenth of the passes, and give the chances": (runs) =>
    runs
      .filter(({ judge, hash }) => judge === 1 || hash < 0.1)
      .map(as("random", ({ judge, entry }) => ({ probability: entry * (judge === 1 ? 1 : 0.1) }))),
  "label as many flags as passes, and call it random": (runs) =>
    [...flags(runs).slice(0, 300), ...passes(runs).slice(0, 300)].map(as("random")),
};

const UNFAIR = {
  "label the flags and as many passes": (runs) =>
    [...flags(runs), ...passes(runs).slice(0, flags(runs).length)].map(as("targeted")),
  "label the flags and five passes, and give the chances": (runs) =>
    [...flags(runs), ...passes(runs).slice(0, 5)].map(
      as("random", ({ judge, entry }) => ({ probability: judge === 1 ? entry : 0.001 })),
    ),
  "label only the flags, and call it random": (runs) => flags(runs).map(as("random")),
  "label only what is always judged": (runs) => runs.filter(({ entry }) => entry === 1).map(drawn),
};

function assess(runs, labels, measure = SEVERE) {
  const sample = labels.map(sampleOf).find((name) => name !== "by_class");
  const cells = Map.groupBy(runs, ({ judgment }) => JSON.stringify(judgment));
  const frame = [...cells.values()].map((some) => ({ ...some[0].judgment, sample, count: some.length }));
  const { labels: weighed, unseen } = weighLabels(labels, frame);
  const { figures, facts } = assessMeasure(measure, withoutContradicted(measure, weighed));
  return { figures, ...decideCalibration([{ ...facts, ...worded({ unseen }) }]) };
}

const worlds = new Map(
  [BLIND, GOOD].map((catches) => [catches, SEEDS.map((seed) => traffic(generator(seed), catches))]),
);
const simulate = (catches, choose, measure = SEVERE) =>
  worlds.get(catches).map((runs) => assess(runs, choose(runs), measure));
const countCalibrated = (results) => results.filter(({ status }) => status === "calibrated").length;

describe.each(Object.entries(FAIR))("when reviewers %s", (_, choose) => {
  test("a judge that catches 20% is measured as such", () => {
    const results = simulate(BLIND, choose);
    expect(countCalibrated(results)).toBe(0);
    const recalls = results.map(({ figures }) => figures.severe.recall);
    const mean = recalls.reduce((sum, { estimate }) => sum + estimate, 0) / recalls.length;
    expect(Math.abs(mean - 0.2)).toBeLessThan(0.03);
    expect(recalls.filter(({ low, high }) => low <= 0.2 && 0.2 <= high).length).toBeGreaterThanOrEqual(36);
  });

  test("a good judge is calibrated", () => {
    expect(countCalibrated(simulate(GOOD, choose))).toBeGreaterThanOrEqual(38);
  });
});

test.each(Object.entries(UNFAIR))("when reviewers %s, no judge's status is known", (_, choose) => {
  const statuses = [BLIND, GOOD].flatMap((catches) => simulate(catches, choose)).map(({ status }) => status);
  expect(new Set(statuses)).toEqual(new Set(["too_few_labels"]));
});

test("a part of the traffic without labels leaves the figures unknown, and is named", () => {
  const [{ figures, missing }] = simulate(BLIND, UNFAIR["label only what is always judged"]);
  expect(figures).toMatchObject({ counted: 0, kappa: null, severe: { recall: null } });
  expect(missing.join()).toContain("lack the executions sampled at 25%");
});

test("when reviewers skip what is hard, which is what the judge misses, the intervals still hold the truth", () => {
  const skipping = (run) => (run.human === run.judge ? run : { ...run, human: null });
  const results = simulate(BLIND, (runs) => inOrder(runs).slice(0, 800).map(drawn).map(skipping));
  expect(new Set(results.map(({ status }) => status))).toEqual(new Set(["too_few_labels"]));
  expect(results.filter(({ figures }) => figures.severe.recall.low <= 0.2).length).toBeGreaterThanOrEqual(38);
});

test("a set of easy cases chosen by class does not outvote random labels that show a blind judge", () => {
  const choose = (runs) => [
    ...inOrder(runs).slice(0, 100).map(drawn),
    ...Array.from({ length: 2000 }, (_, index) => (index % 2 ? 1 : 5))
      .map((score) => ({ human: score, judge: score, judgment: null }))
      .map(as("by_class")),
  ];
  expect(countCalibrated(simulate(BLIND, choose))).toBe(0);
  expect(countCalibrated(simulate(GOOD, choose))).toBe(SEEDS.length);
});

test("one heavy label is not ten severe cases, and a lucky catch among two bad runs is no kappa", () => {
  const alike = (count, score, weight) => Array.from({ length: count }, () => ({ human: score, judge: score, weight }));
  const heavy = assessMeasure(SEVERE, [...alike(1000, 5, 0.8), ...alike(1, 1, 12)]);
  expect(heavy.facts.severe.labels).toBe(1);
  const lucky = assessMeasure({ ...SEVERE, severe: [] }, [
    ...alike(98, 5, 1),
    ...alike(1, 1, 1),
    { human: 1, judge: 5, weight: 1 },
  ]);
  expect(lucky.facts.kappa).toBeGreaterThan(0.6);
  expect(decideCalibration([lucky.facts]).status).toBe("too_few_labels");
});
