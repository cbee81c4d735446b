import { digestOf } from "../values/digest.ts";

export const FOLDS = 4;

/**
 * Deals groups of sibling executions into folds whose numbers of groups differ by one at most. The deal depends on
 * the seed and the set of groups alone, not on their order.
 */
export function assignFolds(groups: Iterable<string>, seed: number): Map<string, number> {
  const drawn = [...new Set(groups)].map((group) => ({ group, draw: digestOf([seed, group]) }));
  drawn.sort((a, b) => (a.draw < b.draw ? -1 : 1));
  return new Map(drawn.map(({ group }, place) => [group, place % FOLDS]));
}
