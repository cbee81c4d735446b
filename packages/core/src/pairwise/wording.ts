import { formatWithInterval } from "../statistics/format-interval.ts";
import { formatShare } from "../values/numbers.ts";
import type { PairwiseReport, Share, Tally } from "./report.ts";

export const DIAGNOSTICS = [
  { key: "position_consistency", label: "Both orders agreed", unit: "pairs" },
  { key: "first_position_won", label: "First position won", unit: "calls that picked a side" },
  { key: "longer_output_won", label: "Longer output won", unit: "decided pairs of unequal length" },
] as const;

const UNJUDGED: Record<keyof PairwiseReport["unjudged"], string> = {
  missing_run: "A run is missing",
  baseline_no_output: "The baseline crashed or has no output",
  candidate_no_output: "The candidate crashed or has no output",
  both_no_output: "Both crashed or have no output",
  waiting: "Waiting for the judge",
  error: "The judge failed",
};

/** Each cause that occurs, in words, with its number of pairs. */
export function listUnjudged({ unjudged }: PairwiseReport): [string, number][] {
  return Object.entries(UNJUDGED)
    .map(([cause, words]): [string, number] => [words, unjudged[cause as keyof typeof UNJUDGED]])
    .filter(([, count]) => count > 0);
}

export function describeRate({ rate }: Share): string {
  return formatWithInterval(rate, formatShare);
}

export function describeTally({ wins, ties, losses }: Tally): string {
  const [won, tied, lost] = [wins, ties, losses].map((count) => count.toLocaleString("en-US"));
  return `${won} won, ${tied} tied, ${lost} lost`;
}
