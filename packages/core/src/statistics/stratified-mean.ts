import { sum } from "./sum.ts";
import { type Estimate, Z } from "./wilson.ts";

/** The count, sum and sum of squares of some scores. */
export type Sums = { n: number; total: number; squares: number };
export type Scale = { min: number; max: number };

/** Scores drawn at random from a part of the traffic that holds `size` executions. */
export type Stratum = Sums & { size: number };

/**
 * Wilson's interval with the scores' own spread in place of a coin's, so for 0s and 1s it is Wilson's exactly. Scores
 * that all agree still leave room for z² unseen ones at either end of the scale. Needs a score or more.
 */
function boundedMean({ n, total, squares }: Sums, { min, max }: Scale): Estimate {
  const estimate = total / n;
  const scatter = Math.max(0, squares - total * estimate);
  const centre = total + (Z ** 2 * (min + max)) / 2;
  const spread = Z * Math.sqrt(scatter + ((Z * (max - min)) / 2) ** 2);
  return { estimate, low: (centre - spread) / (n + Z ** 2), high: (centre + spread) / (n + Z ** 2) };
}

/**
 * The mean of all strata, each weighted by its size. Their intervals are joined side by side, adding distances in
 * squares (Zou and Donner's MOVER), with a term for the chance in the weights themselves. So the interval is about the
 * process that makes the traffic, and stays open even when every execution was judged.
 * Null with no strata, or when one has no score.
 */
export function stratifiedMean(strata: Stratum[], scale: Scale): Estimate | null {
  if (strata.length === 0 || strata.some(({ n }) => n === 0)) return null;
  const size = sum(strata.map((stratum) => stratum.size));
  const parts = strata.map((stratum) => ({ weight: stratum.size / size, ...boundedMean(stratum, scale) }));
  const sumOf = (term: (part: (typeof parts)[number]) => number): number => sum(parts.map(term));

  const mean = sumOf(({ weight, estimate }) => weight * estimate);
  const between = (Z ** 2 * sumOf(({ weight, estimate }) => weight * (estimate - mean) ** 2)) / size;
  const reach = (side: "low" | "high"): number =>
    Math.sqrt(between + sumOf((part) => (part.weight * (part[side] - part.estimate)) ** 2));
  const onScale = (value: number): number => Math.min(scale.max, Math.max(scale.min, value));
  return { estimate: onScale(mean), low: onScale(mean - reach("low")), high: onScale(mean + reach("high")) };
}
