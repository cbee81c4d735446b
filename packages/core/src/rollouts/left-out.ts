import type { MetricEvidence } from "./rollout.ts";

export type LeftOut = NonNullable<MetricEvidence["left_out"]>;

/** A shadow that was due and never came may be one that the candidate hung or died on. */
export function weighMissingShadows(live: number, shadowed: number, shadowedShare: number): LeftOut {
  return { runs: live - shadowed, weight: live > 0 ? Math.max(0, 1 - shadowed / (live * shadowedShare)) : 0 };
}

/** The worst case: the candidate made exactly those runs without a version that score below its mean. */
export function weighUnnamedRuns(scores: readonly number[], candidate: MetricEvidence["candidate"]): LeftOut {
  const shortfalls = scores.map((score) => (candidate.mean ?? 0) - score).filter((shortfall) => shortfall > 0);
  const total = shortfalls.reduce((sum, shortfall) => sum + shortfall, 0);
  return { runs: scores.length, weight: total > 0 ? total / (candidate.scores + shortfalls.length) : 0 };
}

/**
 * Whether the candidate would miss its margin if every run that is left out counted against it. Before the metric has
 * cleared, an equal candidate is assumed.
 */
export function dependsOnLeftOut({ left_out, verdict, interval, margin, judged_margin }: MetricEvidence): boolean {
  if (!left_out?.weight) return false;
  const lower = verdict === "cleared" && interval ? interval.lower : 0;
  return (1 - left_out.weight) * lower - left_out.weight <= -(judged_margin ?? margin);
}
