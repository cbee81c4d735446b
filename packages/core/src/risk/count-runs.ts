import { countUnsampled, executionsIn, judgedIn, type SampleChoice } from "./choose-sample.ts";
import { type Counts, NO_COUNTS, type Stratum } from "./facts.ts";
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
  /** On a run that stands for several: the share of them that are flagged or unscored. */
  groupShare?: number;
};

/** A sample, the newest run first. */
export type Samples<Run> = { is_cut: boolean; whole: Run[]; recent: Run[][] };

/** A run that is always judged belongs to a fair sample only if the rate would have taken it too. */
export function isTakenAt(rate: number): (run: SampledRun) => boolean {
  return (run) => run.value < rate && (run.isAlways || run.rate >= rate);
}

/** Of the runs that share a group, only the one with the least sample value. */
export function onePerGroup<Run extends Pick<SampledRun, "value" | "groups" | "isFlagged" | "groupShare">>(
  runs: readonly Run[],
): Run[] {
  type Group = { first: Run; runs: number; suspects: number };
  const [byKey, byRun] = [new Map<string | number, Group>(), new Map<Run, Group>()];
  for (const run of runs.filter(({ groups }) => groups.length > 0).sort((a, b) => a.value - b.value)) {
    const group = run.groups.map((key) => byKey.get(key)).find(Boolean) ?? { first: run, runs: 0, suspects: 0 };
    group.runs++;
    group.suspects += run.groupShare ?? Number(run.isFlagged !== false);
    byRun.set(run, group);
    for (const key of run.groups) if (!byKey.has(key)) byKey.set(key, group);
  }
  return runs
    .filter((run) => (byRun.get(run)?.first ?? run) === run)
    .map((run) => {
      const group = byRun.get(run);
      return group && group.runs > 1 ? { ...run, groupShare: group.suspects / group.runs } : run;
    });
}

/** Traffic that makes up less than this can't tilt a stretch by enough to fail it. */
const NEGLIGIBLE_SHARE = 0.1;
/** Traffic has stopped once it has missed this many of the scores that were its due. */
const MISSED_SCORES = 20;

/** The least rate at which traffic may still be arriving. If that rate is low, a short stretch holds none of it by chance. */
function leastArriving(runs: readonly SampledRun[], latest: readonly Stratum[]): number {
  const sampled = latest.filter(({ rate }) => rate > 0);
  const isArriving = ({ rate }: Stratum): boolean => {
    const thinner = sampled.filter((one) => one.rate <= rate);
    const last = runs.findIndex((run) => run.rate <= rate);
    const due = ((last < 0 ? runs.length : last) * judgedIn(thinner)) / judgedIn(sampled);
    return executionsIn(thinner) >= NEGLIGIBLE_SHARE * executionsIn(sampled) && due < MISSED_SCORES;
  };
  return sampled.find(isArriving)?.rate ?? 1;
}

/** `runs` are the newest first. They must hold the longest stretch, and past it one more than the most at the chosen rate. */
export function takeSamples<Run extends SampledRun>(
  runs: readonly Run[],
  { rate, strata, is_cut, latest: arriving }: SampleChoice,
  at_most: number | null,
): Samples<Run> {
  const [taken, most] = [runs.filter(isTakenAt(rate)), mostRunsFor(at_most)];
  const highest = leastArriving(runs.slice(0, stretchesFor(at_most).at(-1) ?? 0), arriving);
  // Each stretch has the greatest rate that is fair to it, or a past that was sampled thinly would hide the last hour.
  const recent = stretchesFor(at_most)
    .filter((length) => length <= runs.length)
    .map((length) => {
      const latest = runs.slice(0, length).filter((run) => run.rate > 0 || (strata[0]?.rate ?? 0) > 0);
      const least = latest.reduce((lowest, run) => Math.min(lowest, run.rate), highest);
      return onePerGroup(latest.filter(isTakenAt(Math.max(least, strata[0]?.rate ?? 0))));
    });
  return { is_cut: is_cut || taken.length > most, whole: onePerGroup(taken.slice(0, most)), recent };
}

export function countRuns(runs: readonly Pick<SampledRun, "isFlagged" | "isBad" | "groupShare">[]): Counts {
  const counts = { ...NO_COUNTS, runs: runs.length };
  let luck = 0;
  for (const { isFlagged, isBad, groupShare } of runs) {
    if (groupShare !== undefined) luck += groupShare - Number(isFlagged !== false);
    if (isFlagged) counts.flagged++;
    if (isFlagged && isBad !== null) counts[isBad ? "confirmed" : "cleared"]++;
    else if (isBad) counts.missed++;
    else if (isFlagged === null) counts[isBad === null ? "unjudged" : "filled"]++;
  }
  return { ...counts, luck: Math.trunc(Number(luck.toFixed(6))) || 0 };
}

/** The whole sample's counts, with the runs that it lacks. If it was cut, it lacks the same share of what is left. */
export function countWhole(
  whole: readonly SampledRun[],
  { strata, rate, thinned }: SampleChoice,
  at_most: number | null,
): Counts {
  const covered = strata.reduce((total, one) => total + (one.rate >= rate ? one.executions * rate : 0), 0);
  const unsampled = Math.ceil(countUnsampled(strata, rate) * Math.min(1, mostRunsFor(at_most) / Math.max(1, covered)));
  return { ...countRuns(whole), runs: whole.length + unsampled, unsampled, thinned };
}
