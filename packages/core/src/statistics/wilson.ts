import { z } from "zod";

/** The normal quantile of a two-sided 95% interval. */
export const Z = 1.959964;

/** A value with its 95% interval. */
export const estimateSchema = z.object({ estimate: z.number(), low: z.number(), high: z.number() });
export type Estimate = z.output<typeof estimateSchema>;

/** Wilson's score interval for `successes` in `n`, either of which may be fractional. Null with nothing observed. */
export function wilson(successes: number, n: number): Estimate | null {
  if (n <= 0) return null;
  const centre = successes + Z ** 2 / 2;
  const spread = Z * Math.sqrt((successes * (n - successes)) / n + Z ** 2 / 4);
  return {
    estimate: successes / n,
    // The ends are exact, where rounding would leave the estimate outside its own interval.
    low: successes === 0 ? 0 : (centre - spread) / (n + Z ** 2),
    high: successes === n ? 1 : (centre + spread) / (n + Z ** 2),
  };
}
