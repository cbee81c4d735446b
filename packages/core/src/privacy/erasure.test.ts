import { expect, test } from "vitest";
import { describeErasure, type ErasureResult } from "./erasure.ts";

const NOTHING: ErasureResult = {
  dry_run: false,
  executions: 0,
  shadow_runs: 0,
  already_erased: 0,
  remaining: 0,
  evaluations: 0,
  unfinished_evaluations: 0,
  episodes: 0,
  guidelines: 0,
  quoting_evaluations: 0,
  stays: [],
};

test.each([
  [{}, true],
  [{ dry_run: true }, true],
  [{ executions: 1 }, false],
  [{ already_erased: 1 }, false],
])("an erasure says so when its filter matches nothing: %j", (counts, isSaid) => {
  const text = describeErasure({ ...NOTHING, ...counts }).join(" ");
  expect(text.includes("Nothing matches")).toBe(isSaid);
});
