import { sampleValue } from "../sampling/decide-sampling.ts";

export type Judge = { catches: number; alarms: number };

export const GOOD_JUDGE: Judge = { catches: 0.9, alarms: 0.02 };
export const WEAK_JUDGE: Judge = { catches: 1 / 3, alarms: 0 };

export const flags = (judge: Judge, isBad: boolean, seed: string, run: string) =>
  sampleValue(seed, `judge ${run}`) < (isBad ? judge.catches : judge.alarms);

/** What people find of the judge when they label so many bad and good runs. */
export function labelJudge(judge: Judge, seed: string, bad = 100, good = 900, own = false) {
  const count = (length: number, isBad: boolean) =>
    Array.from({ length }).filter((_, index) => flags(judge, isBad, seed, `label ${isBad} ${index}`)).length;
  const [caught, alarms] = [count(bad, true), count(good, false)];
  const flagged = { bad: caught, good: alarms, unanswered: 0 };
  return [{ own, odds: 1, flagged, passed: { bad: bad - caught, good: good - alarms, unanswered: 0 } }];
}
