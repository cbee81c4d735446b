import type { Case } from "@crivo/core/datasets/case";
import type { Run } from "@crivo/core/experiments/run";
import { caseMetBy, type Side } from "./read-side.ts";

export type Sides = Record<"baseline" | "candidate", Side>;
export type MatchedRuns = { case_id: string; trial: number; split: string; baseline?: Run; candidate?: Run };

/** One for each trial that either version has, each run with its case as that trial met it. */
export function matchRuns(sides: Sides, cases: ReadonlyMap<string, Case> | undefined): MatchedRuns[] {
  const pairs = new Map<string, MatchedRuns>();
  for (const version of ["baseline", "candidate"] as const) {
    for (const result of sides[version].results) {
      const { case_id, trial, split } = result;
      const run = sides[version].runs.get(result);
      // Versions that ran different numbers of trials give one number to different variants.
      const key = JSON.stringify([case_id, trial, run?.variant]);
      const pair = pairs.get(key) ?? { case_id, trial, split };
      const given = cases?.get(case_id);
      if (run) pair[version] = given ? { ...run, case: caseMetBy(run, given) } : run;
      pairs.set(key, pair);
    }
  }
  return [...pairs.values()];
}
