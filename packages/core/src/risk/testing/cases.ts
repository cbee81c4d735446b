import { decideRisk, measureJudge, type RiskVerdict } from "../decide-risk.ts";
import { NO_COUNTS, type Stretch } from "../facts.ts";
import { mostRunsFor, stretchesFor } from "../limit.ts";
import { type Grader, RULE, seeded } from "./chance.ts";
import { ALL_FLAGS, WELL_MEASURED } from "./people.ts";
import { play, questionFor } from "./play.ts";
import { LIMIT, Running } from "./stores.ts";
import { nextRun, steady } from "./traffic.ts";

const MOST = mostRunsFor(LIMIT);
const MONTH = 30 * 50_000;
export const PATIENCE = 5000;

const stretchOf = (runs: number, flagged: number): Stretch => ({ counts: { ...NO_COUNTS, runs, flagged } });

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/**
 * The exact chance that a rule at the limit ever gets this verdict from its whole sample, asked after every score until
 * that is cut. It follows the distribution of the count of flags, and takes away what crosses the gate's boundary.
 */
export function exactChanceOf(verdict: "pass" | "fail", scores: number = MOST): number {
  const question = questionFor(RULE);
  const verdictOn = (runs: number, flagged: number): RiskVerdict =>
    decideRisk({ ...question, whole: stretchOf(runs, flagged) }).verdict;
  const chances = new Float64Array(scores + 2);
  chances[0] = 1;
  let [least, most, crossed] = [0, 0, 0];
  for (let runs = 1; runs <= scores; runs++) {
    if ((chances[most] ?? 0) > 1e-15) most++;
    for (let flagged = most; flagged >= least; flagged--)
      chances[flagged] =
        (chances[flagged] ?? 0) * (1 - LIMIT) + (flagged > 0 ? (chances[flagged - 1] ?? 0) : 0) * LIMIT;
    while (verdictOn(runs, verdict === "pass" ? least : most) === verdict) {
      const edge = verdict === "pass" ? least++ : most--;
      crossed += chances[edge] ?? 0;
      chances[edge] = 0;
    }
  }
  return crossed;
}

/**
 * Whether a month of 1.5 million unreviewed scores ever fails. Only more flags can bring a failure, so the gate is asked
 * when a full stretch holds more than ever before, or a growing sample more than the false alarms could explain.
 */
export function alertsInMonth(grader: Grader, trueRate: number, seed: number): boolean {
  const random = seeded(`month ${grader.name} ${seed}`);
  const question = questionFor(grader, WELL_MEASURED.earlier?.(grader, random));
  const errors = measureJudge(question);
  const perScore = Math.log1p(-(trueRate * grader.bad.flagged + (1 - trueRate) * grader.good.flagged));
  const gap = (): number => 1 + Math.floor(Math.log(1 - random()) / perScore);
  const whole = { length: MOST, first: 0, record: 0 };
  const recent = stretchesFor(LIMIT).map((length) => ({ length, first: 0, record: 0 }));
  const [windows, flags] = [[whole, ...recent], [] as number[]];

  for (let score = gap(); score <= MONTH; score += gap()) {
    const count = flags.push(score);
    let isWorthAsking = score <= MOST && count / score > (errors?.false_alarms.high ?? 0);
    for (const window of windows) {
      while ((flags[window.first] ?? score) <= score - window.length) window.first++;
      if (score <= window.length || count - window.first <= window.record) continue;
      [window.record, isWorthAsking] = [count - window.first, true];
    }
    if (!isWorthAsking) continue;
    const read = ({ length, first }: typeof whole): Stretch => stretchOf(Math.min(length, score), count - first);
    const sample = {
      is_cut: score > MOST,
      whole: read(whole),
      recent: recent.filter(({ length }) => length <= score).map(read),
    };
    if (decideRisk({ ...question, ...sample }, errors).verdict === "fail") return true;
  }
  return false;
}

/** What a version with 1% bad runs takes to pass, with its flags reviewed. Infinite past `PATIENCE` scores. */
export function effortToPass(grader: Grader, seed: number): { scores: number; reviews: number } {
  const scenario = { grader, trueRate: 0.01, traffic: steady(PATIENCE), review: ALL_FLAGS, labelling: WELL_MEASURED };
  return play(scenario, seed).find(({ verdict }) => verdict === "pass") ?? { scores: Infinity, reviews: Infinity };
}

/** After how many scores a rule that turns from 1% to 20% is last passed, and then failed. */
export function scoresAfterTurn(seed: number): { refused: number; failed: number } {
  const [world, store] = [{ random: seeded(`turn ${seed}`), grader: RULE, trueRate: 0.01, received: 0 }, new Running()];
  while (world.received < 100_000) store.receive(nextRun(world, 0.01));
  const question = questionFor(RULE);
  let refused = 1;
  for (let scores = 1; scores <= PATIENCE; scores++) {
    store.receive(nextRun(world, 0.2));
    const { verdict } = decideRisk({ ...question, ...store.read() });
    if (verdict === "pass") refused = scores + 1;
    if (verdict === "fail") return { refused, failed: scores };
  }
  return { refused, failed: Infinity };
}
