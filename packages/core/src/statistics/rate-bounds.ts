/// <reference path="./jstat.d.ts" />
import jStat from "jstat";

/** One-sided bounds on the rate of `k` events in `n`, each wrong with a chance of at most `alpha`. */
export type RateBounds = Record<"upper" | "lower", (k: number, n: number, alpha: number) => number>;

const HALVINGS = 30;
const MOST_REMEMBERED = 200_000;

/** The least rate above `from` that `isRuledOut`, never rounded down. */
export function leastRuledOut(from: number, isRuledOut: (rate: number) => boolean): number {
  let [low, high] = [from, 1];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (low + high) / 2;
    if (isRuledOut(middle)) high = middle;
    else low = middle;
  }
  return high;
}

/** Plans and simulations ask about the same few counts thousands of times, so the answers are kept. */
function boundsBy(isRuledOut: (k: number, n: number, alpha: number, rate: number) => boolean): RateBounds {
  // By alpha, size and events, since making a text key would take longer than all the rest of a decision.
  const known = new Map<number, Map<number, Map<number, number>>>();
  let remembered = 0;
  const upper = (k: number, n: number, alpha: number): number => {
    if (k >= n) return 1;
    const found = known.get(alpha)?.get(n)?.get(k);
    if (found !== undefined) return found;
    if (++remembered % MOST_REMEMBERED === 0) known.clear();
    const bound = leastRuledOut(k / n, (rate) => isRuledOut(k, n, alpha, rate));
    const bySize = known.get(alpha) ?? new Map<number, Map<number, number>>();
    known.set(alpha, bySize.set(n, (bySize.get(n) ?? new Map<number, number>()).set(k, bound)));
    return bound;
  };
  return { upper, lower: (k, n, alpha) => 1 - upper(n - k, n, alpha) };
}

/**
 * Bounds that hold at every size of a growing sample at once, so asking again costs nothing. A rate is ruled out when
 * the uniform mixture of likelihood ratios below it reaches 1/alpha (Ville's inequality; arXiv 2010.09686).
 */
export const ANYTIME: RateBounds = boundsBy((k, n, alpha, rate) => {
  const mixture = jStat.betaln(k + 1, n - k + 1) + Math.log(jStat.ibeta(rate, k + 1, n - k + 1) / rate);
  return mixture - k * Math.log(rate) - (n - k) * Math.log1p(-rate) >= -Math.log(alpha);
});

/** Clopper and Pearson's bounds, for one look at a sample. They stay exact at a tiny alpha. */
export const ONE_LOOK: RateBounds = boundsBy((k, n, alpha, rate) => jStat.ibeta(1 - rate, n - k, k + 1) <= alpha);
