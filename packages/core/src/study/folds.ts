import { digestOf } from "../values/digest.ts";
import { FOLDS } from "./result.ts";

/**
 * Deals groups of sibling executions into folds whose numbers of groups differ by one at most. The deal depends on
 * the set of groups alone: there is no seed to try until a gain appears.
 */
export function assignFolds(groups: Iterable<string>): Map<string, number> {
  const drawn = [...new Set(groups)].map((group) => ({ group, draw: digestOf(group) }));
  drawn.sort((a, b) => (a.draw < b.draw ? -1 : 1));
  return new Map(drawn.map(({ group }, place) => [group, place % FOLDS]));
}

/** Names the group of each list of keys. Lists that share a key, directly or through others, are of one group. */
export function groupSiblings(keyLists: readonly (readonly string[])[]): string[] {
  const parents = new Map<string, string>();
  const rootOf = (key: string): string => {
    let root = key;
    for (let parent = parents.get(root); parent !== undefined; parent = parents.get(root)) root = parent;
    if (root !== key) parents.set(key, root);
    return root;
  };
  for (const keys of keyLists) {
    const [least = "", ...others] = [...new Set(keys.map(rootOf))].sort();
    for (const other of others) parents.set(other, least);
  }
  return keyLists.map(([key = ""]) => rootOf(key));
}
