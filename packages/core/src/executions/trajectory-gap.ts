import { z } from "zod";
import { GAPS } from "../wording/causes.ts";
import type { GapKey } from "../wording/gaps.ts";
import { type ParamsOf, type Phrase, phrase, word } from "../wording/phrase.ts";

export type GapKind = keyof typeof GAPS;

const MAX_GAPS = 10;

/** Why an execution's tool calls are not wholly known. */
export const trajectoryGapSchema = z.object({
  kind: z.string().describe(`One of ${Object.keys(GAPS).join(", ")}.`),
  reason: z.string(),
});
export type TrajectoryGap = z.output<typeof trajectoryGapSchema>;

export function gapOf<K extends GapKey>(kind: GapKind, key: K, ...params: ParamsOf<K>): TrajectoryGap {
  return { kind, reason: word(phrase(key, ...params)) };
}

/** After any other gap, the run may have made calls that are not in its list. */
export function hidesCalls({ kind }: TrajectoryGap): boolean {
  return kind !== "result_missing";
}

/** Words that hold nothing of the run, so that they can be counted, and outlive an erasure. */
export function causeOf({ kind }: TrajectoryGap): Phrase {
  return phrase("trajectory.gap", { kind: Object.hasOwn(GAPS, kind) ? (kind as GapKind) : null });
}

/** The first few that differ, with those that may hide calls first. */
export function keepFirstGaps(gaps: readonly TrajectoryGap[]): TrajectoryGap[] {
  const distinct = [...new Map(gaps.map((gap) => [gap.reason, gap])).values()];
  return [...distinct.filter(hidesCalls), ...distinct.filter((gap) => !hidesCalls(gap))].slice(0, MAX_GAPS);
}

export function describeGaps(gaps: readonly TrajectoryGap[]): string {
  return gaps.map(({ reason }) => reason).join(" ");
}
