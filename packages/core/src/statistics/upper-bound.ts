/// <reference path="./jstat.d.ts" />
import jStat from "jstat";

/** Clopper and Pearson's exact one-sided 95% bound on a rate, for independent units. With none it is 1. */
export function upperBound(failures: number, n: number): number {
  if (failures >= n) return 1;
  return failures === 0 ? 1 - 0.05 ** (1 / n) : jStat.beta.inv(0.95, failures + 1, n - failures);
}
