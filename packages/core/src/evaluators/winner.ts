import type { Measure } from "./measure.ts";

export const WINNERS = ["baseline", "tie", "candidate"] as const;
export type Winner = (typeof WINNERS)[number];

/** The one measure of every pairwise evaluator. No value passes or fails: a preference says nothing of success. */
export const WINNER_MEASURE: Measure = {
  name: "winner",
  type: "label",
  labels: [...WINNERS],
  better: "higher",
  may_abstain: false,
};
