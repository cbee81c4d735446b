import { formatWithInterval } from "../statistics/format-interval.ts";
import { type Arm, type ArmResult, FEWEST_CASES, type Finding, LEAST_SCORED_SHARE, NO_ROOM_BELOW } from "./result.ts";

export const ARM_NAMES: Record<Arm, string> = {
  none: "No memory",
  guidelines: "Guidelines only",
  episodes: "Episodes only",
  both: "Both",
};

export const FINDING_SENTENCES: Record<Finding, string> = {
  gain: "Memory lowers the error on labels that it has not seen.",
  no_gain: "These labels show no gain from memory.",
  loss: "Memory raises the error on labels that it has not seen.",
  no_room: `There is no room for a gain: the error is under ${NO_ROOM_BELOW.toFixed(2)} without memory.`,
  unknown: `Unknown: a finding takes ${FEWEST_CASES} cases, and ${LEAST_SCORED_SHARE * 100}% of the labels, scored both with and without memory.`,
};

export function formatChange({ arm, change }: ArmResult): string {
  if (!change) return arm === "none" ? "" : "unknown";
  const signed = (value: number): string =>
    value.toLocaleString("en-US", { minimumFractionDigits: 2, maximumFractionDigits: 2, signDisplay: "exceptZero" });
  return formatWithInterval(change, signed);
}
