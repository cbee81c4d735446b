import { type Estimate, wilson, Z } from "./wilson.ts";

export type Rate = { passes: number; n: number };

/** Labelled items, by who passed them. */
export type Verdicts = { both: number; humanOnly: number; judgeOnly: number; neither: number };

const clip = (share: number): number => Math.min(1, Math.max(0, share));
const around = (estimate: number, centre: number, standardError: number): Estimate => ({
  estimate: clip(estimate),
  low: clip(Math.min(estimate, centre - Z * standardError)),
  high: clip(Math.max(estimate, centre + Z * standardError)),
});

/**
 * PPI++ (Angelopoulos, Duchi and Zrnic, 2023), for labels drawn at random from the same traffic as the `others`, which
 * only the judge saw. The interval is asymptotic. Null without labels, without others, or if the judge never varies.
 */
export function predictionPowered(labelled: Verdicts, others: Rate): (Estimate & { lambda: number }) | null {
  const { both, humanOnly, judgeOnly, neither } = labelled;
  const n = both + humanOnly + judgeOnly + neither;
  const pooled = (both + judgeOnly + others.passes) / (n + others.n);
  if (n === 0 || others.n === 0 || pooled === 0 || pooled === 1) return null;
  const [human, judge, rest] = [(both + humanOnly) / n, (both + judgeOnly) / n, others.passes / others.n];
  const covariance = both / n - human * judge;
  const pooledVariance = (pooled * (1 - pooled) * (n + others.n)) / (n + others.n - 1);
  const lambda = clip(covariance / ((1 + n / others.n) * pooledVariance));
  const estimate = human + lambda * (rest - judge);
  const residual = human * (1 - human) + lambda ** 2 * judge * (1 - judge) - 2 * lambda * covariance;
  const variance = (lambda ** 2 * rest * (1 - rest)) / others.n + residual / n;
  return { ...around(estimate, estimate, Math.sqrt(variance)), lambda };
}

/**
 * Rogan and Gladen's correction with the interval of Lee et al. (2025), for labels chosen by their true class. It
 * assumes that the judge errs as often on the traffic. Null without both classes, or for a judge no better than chance.
 */
export function roganGladen({ both, humanOnly, judgeOnly, neither }: Verdicts, judged: Rate): Estimate | null {
  const [passes, fails] = [both + humanOnly, judgeOnly + neither];
  if (passes === 0 || fails === 0 || judged.n === 0) return null;
  const skill = both / passes + neither / fails - 1;
  const [sensitivity, specificity] = [(both + 1) / (passes + 2), (neither + 1) / (fails + 2)];
  const smoothedSkill = sensitivity + specificity - 1;
  if (skill <= 0 || smoothedSkill <= 0) return null;

  const n = judged.n + Z ** 2;
  const rate = (judged.passes + Z ** 2 / 2) / n;
  const t = (rate + specificity - 1) / smoothedSkill;
  const a = (specificity * (1 - specificity)) / (fails + 2);
  const b = (sensitivity * (1 - sensitivity)) / (passes + 2);
  const shift = 2 * Z ** 2 * (t * b - (1 - t) * a);
  const standardError = Math.sqrt((rate * (1 - rate)) / n + (1 - t) ** 2 * a + t ** 2 * b) / smoothedSkill;
  return around((judged.passes / judged.n + neither / fails - 1) / skill, t + shift, standardError);
}

/** For labels drawn at random within each of the judge's verdicts. Null if a verdict that occurs has no label. */
export function byVerdict({ both, humanOnly, judgeOnly, neither }: Verdicts, judged: Rate): Estimate | null {
  const passed = wilson(both, both + judgeOnly);
  const failed = wilson(humanOnly, humanOnly + neither);
  const joined = joinStrata([
    { size: judged.passes, rate: passed },
    { size: judged.n - judged.passes, rate: failed },
  ]);
  if (!joined || !passed || !failed) return joined;
  // The two verdicts' shares are themselves measured on a sample.
  const share = judged.passes / judged.n;
  const between = Z * (passed.estimate - failed.estimate) * Math.sqrt((share * (1 - share)) / judged.n);
  const { estimate, low, high } = joined;
  return {
    estimate,
    low: clip(estimate - Math.hypot(estimate - low, between)),
    high: clip(estimate + Math.hypot(high - estimate, between)),
  };
}

/** Independent rates weighted by size, with the distances to their ends added in squares. Null if one is unknown. */
export function joinStrata(strata: readonly { size: number; rate: Estimate | null }[]): Estimate | null {
  const total = strata.reduce((sum, { size }) => sum + size, 0);
  let [estimate, below, above] = [0, 0, 0];
  for (const { size, rate } of strata.filter((stratum) => stratum.size > 0)) {
    if (!rate) return null;
    estimate += (size / total) * rate.estimate;
    below = Math.hypot(below, (size / total) * (rate.estimate - rate.low));
    above = Math.hypot(above, (size / total) * (rate.high - rate.estimate));
  }
  return total > 0 ? { estimate: clip(estimate), low: clip(estimate - below), high: clip(estimate + above) } : null;
}
