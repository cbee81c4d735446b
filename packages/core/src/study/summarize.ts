import { type Measure, positionOf, type Score } from "../evaluators/measure.ts";
import { pairedDifference, summarizeDifferences } from "../statistics/paired-difference.ts";
import { sum } from "../statistics/sum.ts";
import {
  ARMS,
  type Arm,
  type ArmResult,
  FEWEST_CASES,
  type Finding,
  LEAST_SCORED_SHARE,
  type MeasureResult,
  NO_ROOM_BELOW,
} from "./result.ts";

/** A held-out label and what each arm said of it. An arm that failed or abstained has no score. */
export type Observation = { group: string; gold: Score; scores: Partial<Record<Arm, Score | null>> };

// Rounded, so that an error of exactly 0.1 is not taken for 0.09999999999999998.
const meanOf = (values: number[]): number => Number((sum(values) / values.length).toPrecision(12));

export function summarizeMeasure(measure: Measure, observations: readonly Observation[]): MeasureResult {
  const errorOf = ({ gold, scores }: Observation, arm: Arm): number =>
    Math.abs(positionOf(measure, scores[arm] as Score) - positionOf(measure, gold));
  const scoredBy = (...arms: Arm[]): Observation[] =>
    observations.filter(({ scores }) => arms.every((arm) => (scores[arm] ?? null) !== null));
  const errorsByCase = (scored: Observation[], arm: Arm): number[] =>
    [...Map.groupBy(scored, ({ group }) => group).values()].map((siblings) =>
      meanOf(siblings.map((one) => errorOf(one, arm))),
    );

  const arms = ARMS.map((arm): ArmResult => {
    const scored = scoredBy(arm);
    const mean_absolute_error = scored.length > 0 ? meanOf(errorsByCase(scored, arm)) : null;
    const own = { arm, scored: scored.length, mean_absolute_error };
    if (arm === "none") return { ...own, change: null, finding: null };
    const paired = scoredBy("none", arm);
    const before = errorsByCase(paired, "none");
    const change = changeInError(before, errorsByCase(paired, arm));
    const isEnough = before.length >= FEWEST_CASES && paired.length / observations.length >= LEAST_SCORED_SHARE;
    return { ...own, change, finding: change && isEnough ? findingOf(change, meanOf(before)) : "unknown" };
  });
  return {
    measure: measure.name,
    labels: observations.length,
    cases: new Set(observations.map(({ group }) => group)).size,
    finding: arms.find(({ arm }) => arm === "both")?.finding ?? "unknown",
    arms,
  };
}

/** The interval's two pseudo-cases are as large as the largest error seen, so it is the same on any scale. */
function changeInError(before: number[], after: number[]): ArmResult["change"] {
  const unit = [...before, ...after].reduce((largest, error) => Math.max(largest, error), 0) || 1;
  const differences = after.map((error, index) => (error - (before[index] as number)) / unit);
  const interval = pairedDifference(summarizeDifferences(differences));
  if (!interval) return null;
  const { estimate, low, high } = interval;
  return { estimate: estimate * unit, low: low * unit, high: high * unit, cases: differences.length };
}

function findingOf({ low, high }: { low: number; high: number }, errorWithout: number): Finding {
  if (low > 0) return "loss";
  if (errorWithout < NO_ROOM_BELOW) return "no_room";
  return high < 0 ? "gain" : "no_gain";
}
