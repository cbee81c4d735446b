import { sum } from "./sum.ts";
import { type Estimate, Z } from "./wilson.ts";

/** The normal quantile of 80% power. */
const Z_POWER = 0.841621;
const MOST_CASES = 10_000_000;

/** Per-case differences in [-1, 1]: how many, their mean and their mean square. */
export type Differences = { n: number; mean: number; meanSquare: number };

export function summarizeDifferences(differences: readonly number[]): Differences {
  const n = differences.length;
  if (n === 0) return { n, mean: 0, meanSquare: 0 };
  // Thirds that cancel must give 0, not 1e-17.
  const mean = Number((sum(differences) / n).toFixed(14)) || 0;
  return { n, mean, meanSquare: sum(differences.map((difference) => difference ** 2)) / n };
}

/**
 * The mean difference. Its interval adds two pseudo-cases, +1 and -1, so that it has a width even when no case
 * flipped; for one trial a case this is Bonett and Price's. Null without a case.
 */
export function pairedDifference({ n, mean, meanSquare }: Differences): Estimate | null {
  if (n === 0) return null;
  const padded = n + 2;
  const centre = (n * mean) / padded;
  const spread = Z * Math.sqrt(((n * meanSquare + 2) / padded - centre ** 2) / padded);
  return { estimate: mean, low: Math.max(-1, centre - spread), high: Math.min(1, centre + spread) };
}

/** How many cases in all would put the interval to one side of `bound`, were they like those seen. Null if none would. */
export function casesToSettle(seen: Differences, bound: number): number | null {
  return fewestCases(seen.n, (n) => {
    const interval = pairedDifference({ ...seen, n });
    return interval !== null && (interval.low > bound || interval.high < bound);
  });
}

/** The smallest n above `tooFew` that is enough, given that more cases never hurt. Null past ten million. */
export function fewestCases(tooFew: number, isEnough: (n: number) => boolean): number | null {
  let [low, high] = [tooFew, MOST_CASES];
  if (!isEnough(high)) return null;
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (isEnough(middle)) high = middle;
    else low = middle;
  }
  return high;
}

/**
 * The change that `n` cases find four times in five, when `flipShare` of them differ between the versions. A larger
 * change than that takes more cases that differ, and so as many are assumed as the change itself.
 */
export function detectableChange(n: number, flipShare: number): number {
  const scale = ((Z + Z_POWER) / (n + 2)) ** 2;
  const change = Math.sqrt(scale * (n * flipShare + 2));
  if (change <= flipShare) return change;
  return Math.min(1, (scale * n + Math.sqrt((scale * n) ** 2 + 8 * scale)) / 2);
}
