import { expect, test } from "vitest";
import { rebalance } from "./rebalance.ts";

const MEASURE = { name: "good", type: "boolean", better: "higher" };

/** Of 80 labels that the judge got right, 10 bad runs that it passed, and 10 good ones that it flagged. */
function keptAfterTuningOn(right: number, missed: number, flagged: number) {
  const groups = [
    ["right", 80, right, true, true],
    ["missed", 10, missed, false, true],
    ["flagged", 10, flagged, true, false],
  ] as const;
  const cases = groups.flatMap(([name, size, tuned, human, score]) =>
    Array.from({ length: size }, (_, at) => ({
      id: `${name} ${at}`,
      isTuned: at < tuned,
      human,
      scores: new Map([["v1", score]]),
    })),
  );
  const surplus = rebalance(MEASURE, [...cases, { id: "new", isTuned: false, human: true, scores: new Map() }]);
  expect(surplus.has("new")).toBe(false);
  return groups.map(
    ([name]) => cases.filter(({ id, isTuned }) => id.startsWith(name) && !isTuned && !surplus.has(id)).length,
  );
}

test.each([
  ["a fair share costs nothing more", [16, 2, 2], [64, 8, 8]],
  ["agreements alone cost nothing more", [30, 0, 0], [50, 10, 10]],
  ["half of the misses takes half of the rest", [0, 5, 0], [40, 5, 5]],
  ["every mistake leaves nothing that the judge was scored on", [10, 10, 10], [0, 0, 0]],
])("tuning on %s", (_, tuned, kept) => {
  expect(keptAfterTuningOn(...tuned)).toEqual(kept);
});
