import type { Measure, Score } from "../evaluators/measure.ts";
import { sampleValue } from "../sampling/decide-sampling.ts";
import { compareScores } from "./categories.ts";

/** A label whose choice is known, with the scores that earlier versions gave its run, by version. */
export type EarlierCase = { id: string; isTuned: boolean; human: Score; scores: ReadonlyMap<string, Score> };

/**
 * The ids of further labels to leave out beside the tuned ones. People tune on a judge's mistakes, so the labels that
 * remain are those that it got right, and would calibrate a copy of it. So for each earlier version, its agreements and
 * both kinds of its mistakes are thinned, in hash order, to the smaller share that tuning left of either kind of mistake.
 */
export function rebalance(measure: Measure, cases: readonly EarlierCase[]): Set<string> {
  const surplus = new Set<string>();
  for (const version of new Set(cases.flatMap(({ scores }) => [...scores.keys()]))) {
    const bySide = Map.groupBy(cases, ({ scores, human }) => {
      const score = scores.get(version);
      return score === undefined ? undefined : Math.sign(compareScores(measure, score, human));
    });
    bySide.delete(undefined);
    const shares = [1, -1].map((side) => {
      const mistakes = bySide.get(side);
      return mistakes ? mistakes.filter(({ isTuned }) => !isTuned).length / mistakes.length : 1;
    });
    for (const side of bySide.values()) {
      const left = side.filter(({ isTuned }) => !isTuned).map(({ id }) => ({ id, place: sampleValue("tuning", id) }));
      const kept = Math.round(side.length * Math.min(...shares));
      for (const { id } of left.sort((a, b) => a.place - b.place).slice(kept)) surplus.add(id);
    }
  }
  return surplus;
}
