import { countUnsampled, type SampleChoice } from "./choose-sample.ts";
import { type Counts, NO_COUNTS } from "./facts.ts";
import { mostRunsFor, stretchesFor } from "./limit.ts";

/** A run that the evaluator's current version took as `always` or `sampled`. */
export type SampledRun = {
  isAlways: boolean;
  rate: number;
  value: number;
  /** Runs that share one of these are not independent: turns of a conversation, or trials of a case. */
  groups: readonly (string | number)[];
  /** Whether the judge's score is a breach, and whether the gold label is. Null where there is none. */
  isFlagged: boolean | null;
  isBad: boolean | null;
};

/** A sample, the newest run first. */
export type Samples<Run> = { is_cut: boolean; whole: Run[]; recent: Run[][] };

/** A run that is always judged belongs to a fair sample only if the rate would have taken it too. */
export function isTakenAt(rate: number): (run: SampledRun) => boolean {
  return (run) => run.value < rate && (run.isAlways || run.rate >= rate);
}

/** Of the runs that share a group, only the one with the least sample value. */
export function onePerGroup<Run extends Pick<SampledRun, "value" | "groups">>(runs: readonly Run[]): Run[] {
  const [seen, repeated] = [new Set<string | number>(), new Set<Run>()];
  for (const run of runs.filter(({ groups }) => groups.length > 0).sort((a, b) => a.value - b.value)) {
    if (run.groups.some((group) => seen.has(group))) repeated.add(run);
    for (const group of run.groups) seen.add(group);
  }
  return runs.filter((run) => !repeated.has(run));
}

/** `runs` are the newest first. They must hold the longest stretch, and past it one more than the most at the chosen rate. */
export function takeSamples<Run extends SampledRun>(
  runs: readonly Run[],
  { rate, strata, is_cut }: SampleChoice,
  at_most: number | null,
): Samples<Run> {
  const [taken, most] = [runs.filter(isTakenAt(rate)), mostRunsFor(at_most)];
  // Each stretch has the greatest rate that is fair to it, or a past that was sampled thinly would hide the last hour.
  const recent = stretchesFor(at_most)
    .filter((length) => length <= runs.length)
    .map((length) => {
      const latest = runs.slice(0, length).filter((run) => run.rate > 0 || (strata[0]?.rate ?? 0) > 0);
      const least = latest.reduce((lowest, run) => Math.min(lowest, run.rate), 1);
      return onePerGroup(latest.filter(isTakenAt(Math.max(least, strata[0]?.rate ?? 0))));
    });
  return { is_cut: is_cut || taken.length > most, whole: onePerGroup(taken.slice(0, most)), recent };
}

export function countRuns(runs: readonly Pick<SampledRun, "isFlagged" | "isBad">[]): Counts {
  const counts = { ...NO_COUNTS, runs: runs.length };
  for (const { isFlagged, isBad } of runs) {
    if (isFlagged) counts.flagged++;
    if (isFlagged && isBad !== null) counts[isBad ? "confirmed" : "cleared"]++;
    else if (isBad) counts.missed++;
    else if (isFlagged === null) counts[isBad === null ? "unjudged" : "filled"]++;
  }
  return counts;
}

/** The whole sample's counts, with the runs that it lacks. If it was cut, it lacks the same share of what is left. */
export function countWhole(
  whole: readonly SampledRun[],
  { strata, rate }: SampleChoice,
  at_most: number | null,
): Counts {
  const covered = strata.reduce((total, one) => total + (one.rate >= rate ? one.executions * rate : 0), 0);
  const unsampled = Math.ceil(countUnsampled(strata, rate) * Math.min(1, mostRunsFor(at_most) / Math.max(1, covered)));
  return { ...countRuns(whole), runs: whole.length + unsampled, unsampled };
}
