import { z } from "zod";
import type { Estimate } from "../statistics/wilson.ts";
import { type Phrase, phrase, sentences, worded, wordingField } from "../wording/phrase.ts";

export const releaseVerdictSchema = z.enum(["pass", "inconclusive", "fail"]);
export type ReleaseVerdict = z.output<typeof releaseVerdictSchema>;

export const criterionSchema = z.object({
  /** Its place in the gate, such as `safety.fabricated_source`. */
  name: z.string(),
  verdict: releaseVerdictSchema,
  message: z.string(),
  ...wordingField,
  /** About how many more cases would settle it, where too few cases are the cause. */
  more_cases: z.int().optional(),
});
export type Criterion = z.output<typeof criterionSchema>;
export type Finding = Omit<Criterion, "name">;

export const inconclusive = (message: Phrase): Finding => ({ verdict: "inconclusive", ...worded({ message }) });
export const passIf = (isMet: boolean, message: Phrase): Finding => ({
  verdict: isMet ? "pass" : "fail",
  ...worded({ message }),
});

/** `needed` is the number of cases in all, or null if no number would do. */
export function tooFewCases(message: Phrase, have: number, needed: number | null): Finding {
  if (needed === null) return inconclusive(sentences(message, phrase("criterion.unsettled")));
  // Two digits, rounded up: it is a forecast, and should not look exact.
  const step = 10 ** Math.max(0, String(needed - have).length - 2);
  const more_cases = Math.ceil((needed - have) / step) * step;
  return { ...inconclusive(sentences(message, phrase("criterion.more_cases", { cases: more_cases }))), more_cases };
}

export function describeDifference({ estimate, low, high }: Estimate, cases: number): Phrase {
  return phrase("criterion.difference", { estimate, low, high, cases });
}
