import { z } from "zod";
import type { Unit } from "../evaluators/unit.ts";
import { shareSchema } from "../values/numbers.ts";
import { hint } from "../values/word-issue.ts";

const LEAST_LIMIT = 0.001;
const CONFIDENCES = { least: 0.8, most: 0.9999 };

export const basisSchema = z.enum(["truth", "judged"]);

/** What a risk policy asks: how many of a version's runs may be bad, and how sure the gate must be. */
export const riskLimitSchema = z.strictObject({
  at_most: shareSchema
    .refine((share) => share !== 0, hint("issue.risk.zero"))
    .refine((share) => share === 0 || share >= LEAST_LIMIT, hint("issue.risk.tiny", { least: LEAST_LIMIT }))
    .refine((share) => share !== 1, hint("issue.whole_share")),
  confidence: shareSchema
    .refine((share) => share >= CONFIDENCES.least && share <= CONFIDENCES.most, hint("issue.risk.confidence"))
    .prefault(0.95),
  basis: basisSchema.default("truth"),
});
export type RiskLimit = z.output<typeof riskLimitSchema>;

/** How many of the newest sampled runs the bounds read, so that the gate's time doesn't grow with history. */
export function mostRunsFor(at_most: number | null): number {
  return at_most === null ? 1000 : Math.min(50_000, Math.max(5000, Math.round(1000 / at_most)));
}

/** How many sampled runs the hours that are read may hold. Any number may lack a step, so for steps it is all the hours. */
export function mostTrafficFor(at_most: number | null, unit: Unit | undefined): number {
  return unit === "step" ? Number.POSITIVE_INFINITY : mostRunsFor(at_most);
}

/** The lengths of the latest stretches that are watched for a turn for the worse. The longest is a sixth of the most. */
export function stretchesFor(at_most: number | null): number[] {
  if (at_most === null) return [];
  return [1, 2, 4, 8, 16, 32, 64, 128].map((times) => times * Math.ceil(mostRunsFor(at_most) / 800));
}
