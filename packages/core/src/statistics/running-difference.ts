import { type Bounds, bettingSequence, type ConfidenceSequence } from "./confidence-sequence.ts";

/** Each of these follows the candidate's mean minus the stable version's, for scores in [0, 1] where more is better. */
export type PairedSequence = { add(candidate: number, stable: number): void; difference(): Bounds | null };
export type TwoArmSequence = { add(arm: "candidate" | "stable", score: number): void; difference(): Bounds | null };

export type MarginVerdict = "cleared" | "harm" | "undecided";

/**
 * Starts again when the interval empties, so a version that goes bad late is still caught. That spends no alpha: under
 * a constant mean, an interval can only empty after it has already missed.
 */
function runningMean(alpha: number): ConfidenceSequence {
  let sequence = bettingSequence(alpha);
  let isEmpty = true;
  return {
    add(score) {
      sequence.add(score);
      isEmpty = !sequence.bounds();
      if (isEmpty) sequence = bettingSequence(alpha);
    },
    bounds: () => (isEmpty ? null : sequence.bounds()),
  };
}

/** For two versions that answered the same inputs. Null before the first pair. */
export function pairedSequence(alpha: number): PairedSequence {
  const mean = runningMean(alpha);
  return {
    add: (candidate, stable) => mean.add((candidate - stable + 1) / 2),
    difference() {
      const half = mean.bounds();
      return half && { low: 2 * half.low - 1, high: 2 * half.high - 1 };
    },
  };
}

/** For two versions with traffic of their own. Null until each has a score. */
export function twoArmSequence(alpha: number): TwoArmSequence {
  const arms = { candidate: runningMean(alpha / 2), stable: runningMean(alpha / 2) };
  return {
    add: (arm, score) => arms[arm].add(score),
    difference() {
      const [candidate, stable] = [arms.candidate.bounds(), arms.stable.bounds()];
      return candidate && stable && { low: candidate.low - stable.high, high: candidate.high - stable.low };
    },
  };
}

// A bound that sits on the margin must not cross it by rounding.
const ROUNDING = 1e-9;

/** Whether the difference is surely above −margin, surely below it, or not yet known. */
export function marginVerdict(difference: Bounds | null, margin: number): MarginVerdict {
  if (difference === null) return "undecided";
  if (difference.high < -margin - ROUNDING) return "harm";
  return difference.low > -margin + ROUNDING ? "cleared" : "undecided";
}
