import { sum } from "./sum.ts";

/** `chances[i]` is the chance of `first + i` events. */
export type Distribution = { first: number; chances: number[] };

/** Counts that are this much less likely than the likeliest are left out. */
const NEGLIGIBLE = 1e-18;

/** The chance of each count of events in `n` independent tries. */
export function binomial(n: number, rate: number): Distribution {
  const mode = Math.min(n, Math.floor((n + 1) * rate));
  const odds = rate / (1 - rate);
  const [below, above]: [number[], number[]] = [[], []];
  for (let [k, chance] = [mode, 1]; k > 0 && chance > NEGLIGIBLE; k--) {
    chance *= k / (n - k + 1) / odds;
    below.push(chance);
  }
  for (let [k, chance] = [mode, 1]; k < n && chance > NEGLIGIBLE; k++) {
    chance *= ((n - k) / (k + 1)) * odds;
    above.push(chance);
  }
  const relative = [...below.toReversed(), 1, ...above];
  const total = sum(relative);
  return { first: mode - below.length, chances: relative.map((chance) => chance / total) };
}

export const chanceOf = ({ first, chances }: Distribution, count: number): number => chances[count - first] ?? 0;

/** The distribution of the sum of two independent counts, without the ends that are less likely than `least`. */
export function addCounts(a: Distribution, b: Distribution, least: number): Distribution {
  const chances = new Array<number>(a.chances.length + b.chances.length).fill(0);
  a.chances.forEach((one, i) => {
    b.chances.forEach((other, j) => {
      chances[i + j] = (chances[i + j] ?? 0) + one * other;
    });
  });
  const isLikely = (chance: number): boolean => chance >= least;
  const [from, to] = [chances.findIndex(isLikely), chances.findLastIndex(isLikely)];
  return { first: a.first + b.first + from, chances: from < 0 ? [] : chances.slice(from, to + 1) };
}
