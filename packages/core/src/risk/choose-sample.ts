import { sum } from "../statistics/sum.ts";
import { HOUR_MS } from "../time/durations.ts";
import type { Stratum } from "./facts.ts";

/** Traffic is counted by the hour, in milliseconds since 1970. A `rate` of 0 is traffic that was never sampled. */
export type HourlyStratum = Stratum & { hour: number; isAlways?: boolean };

export type SampleChoice = {
  from: number;
  is_cut: boolean;
  strata: Stratum[];
  rate: number;
  /** The sampled runs that `rate` leaves out. */
  thinned: number;
  /** The traffic of the last two hours that had any. */
  latest: Stratum[];
};

/** A sample with no bad run still leaves room for about this many. */
const UNSEEN_BAD_RUNS = 5;

/** The first hour whose traffic is all recent enough to be evidence. */
export const firstWholeHour = (since: number): number => Math.ceil(since / HOUR_MS) * HOUR_MS;

/**
 * Picks the newest hours that hold about `most` sampled runs, and one rate at which to sample them all. Pooling runs
 * that were sampled at different rates would overweigh the environment or the day with the highest. It looks at no score.
 */
export function chooseSample(hourly: readonly HourlyStratum[], since: number, most: number): SampleChoice {
  const hours = [...Map.groupBy(hourly, ({ hour }) => hour)].sort(([a], [b]) => b - a);
  const byRate = new Map<number, number>();
  let [from, judged] = [since, 0];
  for (const [index, [hour, strata]] of hours.entries()) {
    addUp(strata, byRate);
    judged += judgedIn(strata);
    // Runs that are always judged may be most of those, and few of a fair sample, so only that one's size ends it.
    const isFull = judged >= most && sizeOf(strataOf(byRate)) >= most;
    if (!isFull || index === hours.length - 1) continue;
    from = hour;
    break;
  }
  const strata = strataOf(byRate);
  const rate = chooseRate(strata);
  const above = strataOf(addUp(hourly.filter((one) => !one.isAlways && one.hour >= from && one.rate > rate)));
  const thinned = Math.ceil(sum(above.map((one) => (one.rate - rate) * one.executions)));
  const latest = strataOf(addUp(hours.slice(0, 2).flatMap(([, some]) => some)));
  return { from, is_cut: from !== since, strata, rate, thinned, latest };
}

function addUp(strata: readonly Stratum[], byRate = new Map<number, number>()): Map<number, number> {
  for (const { rate, executions } of strata) byRate.set(rate, (byRate.get(rate) ?? 0) + executions);
  return byRate;
}

function strataOf(byRate: ReadonlyMap<number, number>): Stratum[] {
  return [...byRate]
    .map(([rate, executions]) => ({ rate, executions }))
    .filter(({ executions }) => executions > 0)
    .sort((a, b) => a.rate - b.rate);
}

export const executionsIn = (strata: readonly Stratum[]): number => sum(strata.map(({ executions }) => executions));

export const judgedIn = (strata: readonly Stratum[]): number =>
  sum(strata.map(({ rate, executions }) => rate * executions));

const sizeOf = (strata: readonly Stratum[]): number => chooseRate(strata) * executionsIn(strata);

/** How many runs a sample at this rate lacks, because their traffic was sampled at a lower one. */
export function countUnsampled(strata: readonly Stratum[], rate: number): number {
  return Math.ceil(rate * executionsIn(strata.filter((stratum) => stratum.rate < rate)));
}

/** The rate that could show the most. A higher one takes more runs, and counts the traffic below it as unknown. */
function chooseRate(strata: readonly Stratum[]): number {
  const leastShown = (rate: number): number => (countUnsampled(strata, rate) + UNSEEN_BAD_RUNS) / rate;
  const rates = strata.map(({ rate }) => rate).filter((rate) => rate > 0);
  return rates.toSorted((a, b) => leastShown(a) - leastShown(b))[0] ?? 0;
}
