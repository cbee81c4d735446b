import { z } from "zod";
import type { Estimate } from "../statistics/wilson.ts";
import { countOf } from "../values/text.ts";

export const releaseVerdictSchema = z.enum(["pass", "inconclusive", "fail"]);
export type ReleaseVerdict = z.output<typeof releaseVerdictSchema>;

export const criterionSchema = z.object({
  /** Its place in the gate, such as `safety.fabricated_source`. */
  name: z.string(),
  verdict: releaseVerdictSchema,
  message: z.string(),
  /** About how many more cases would settle it, where too few cases are the cause. */
  more_cases: z.int().optional(),
});
export type Criterion = z.output<typeof criterionSchema>;
export type Finding = Omit<Criterion, "name">;

export const inconclusive = (message: string): Finding => ({ verdict: "inconclusive", message });
export const passIf = (isMet: boolean, message: string): Finding => ({ verdict: isMet ? "pass" : "fail", message });

/** `needed` is the number of cases in all, or null if no number would do. */
export function tooFewCases(message: string, have: number, needed: number | null): Finding {
  if (needed === null) return inconclusive(`${message} More cases like these would not settle it.`);
  // Two digits, rounded up: it is a forecast, and should not look exact.
  const step = 10 ** Math.max(0, String(needed - have).length - 2);
  const more_cases = Math.ceil((needed - have) / step) * step;
  return { ...inconclusive(`${message} About ${countOf(more_cases, "more case")} would tell.`), more_cases };
}

export function formatPoints(share: number): string {
  const points = Number((share * 100).toFixed(1));
  return `${points > 0 ? "+" : ""}${points}`;
}

export function describeDifference({ estimate, low, high }: Estimate, cases: number): string {
  return `${formatPoints(estimate)} points (95% interval ${formatPoints(low)} to ${formatPoints(high)}, ${countOf(cases, "case")})`;
}
