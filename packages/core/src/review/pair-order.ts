import type { Measure, Score } from "../evaluators/measure.ts";

/** `winner`, as a reviewer of a pair is asked it. */
export const PREFERENCE_MEASURE: Measure = {
  name: "winner",
  description: "Which of the two is better?",
  type: "label",
  labels: ["A", "tie", "B"],
  better: "higher",
  may_abstain: false,
};

/** The baseline's and the candidate's, in the order A and B. */
export function inShownOrder<T>(baseline: T, candidate: T, swapped: boolean): [T, T] {
  return swapped ? [candidate, baseline] : [baseline, candidate];
}

export function toWinner(preference: Score, swapped: boolean): Score {
  const [a, b] = inShownOrder("baseline", "candidate", swapped);
  return preference === "A" ? a : preference === "B" ? b : preference;
}

export function toPreference(winner: Score, swapped: boolean): Score {
  const [a, b] = inShownOrder("baseline", "candidate", swapped);
  return winner === a ? "A" : winner === b ? "B" : winner;
}
