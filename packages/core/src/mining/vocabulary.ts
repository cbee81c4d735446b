import { z } from "zod";

export const miningListSchema = z.enum(["failed", "uncertain", "random"]);
export type MiningList = z.output<typeof miningListSchema>;

export const FAILED_REASONS = ["alerted", "failed_score", "failed_label", "failed_outcome", "hard_failure"] as const;
const UNCERTAIN_REASONS = ["contradictory", "low_confidence", "abstained", "disputed"] as const;
export const miningReasonSchema = z.enum([...FAILED_REASONS, ...UNCERTAIN_REASONS]);
export type MiningReason = z.output<typeof miningReasonSchema>;

/** A judge that states less confidence than this is unsure. */
export const LOW_CONFIDENCE = 0.7;

export const MINED_SPLITS = ["regression", "challenge"] as const;
export type MinedSplit = (typeof MINED_SPLITS)[number];
