// The unit is the case, since trials of one case are alike. These take each case's trials together.

import { sum } from "./sum.ts";
import { type Estimate, wilson } from "./wilson.ts";

/** A case with at least one trial. */
export type Tally = { hits: number; trials: number };

/**
 * The mean of the cases' rates, with Wilson's interval at the effective size p(1-p)/SE², which is held between the
 * number of cases and the number of trials. Null without a case.
 */
export function rateOverCases(cases: readonly Tally[]): Estimate | null {
  const n = cases.length;
  if (n === 0) return null;
  const means = cases.map(({ hits, trials }) => hits / trials);
  const p = sum(means) / n;
  const squaredError = sum(means.map((mean) => (mean - p) ** 2)) / (n - 1) / n;
  const runs = sum(cases.map(({ trials }) => trials));
  const size = n === 1 || p === 0 || p === 1 ? n : Math.min(Math.max((p * (1 - p)) / squaredError, n), runs);
  const interval = wilson(p * size, size);
  return interval && { ...interval, estimate: p };
}

/** pass^k and pass@k, by k, up to the fewest trials of any case. */
export function passRatesByK(cases: readonly Tally[]): Record<"all" | "any", Record<string, number>> {
  const rates: ReturnType<typeof passRatesByK> = { all: {}, any: {} };
  const fewest = cases.reduce((least, { trials }) => Math.min(least, trials), cases[0]?.trials ?? 0);
  // C(c,k)/C(n,k), grown one factor at a time so that no binomial overflows.
  const running = cases.map((tally) => ({ ...tally, allPass: 1, allFail: 1 }));
  for (let drawn = 0; drawn < fewest; drawn++) {
    for (const one of running) {
      one.allPass *= Math.max(0, one.hits - drawn) / (one.trials - drawn);
      one.allFail *= Math.max(0, one.trials - one.hits - drawn) / (one.trials - drawn);
    }
    rates.all[drawn + 1] = sum(running.map(({ allPass }) => allPass)) / cases.length;
    rates.any[drawn + 1] = sum(running.map(({ allFail }) => 1 - allFail)) / cases.length;
  }
  return rates;
}

/** By nearest rank, so it is always a value that was seen. Undefined without values. */
export function percentile(values: readonly number[], share: number): number | undefined {
  return Float64Array.from(values).sort()[Math.max(0, Math.ceil(share * values.length) - 1)];
}
