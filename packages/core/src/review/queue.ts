import { z } from "zod";
import { riskSchema } from "../governance/governance-file.ts";
import { shareSchema } from "../values/numbers.ts";

export const queueSettingsSchema = z.strictObject({
  reviewers: z.int().min(1).max(3).default(1),
  reservation_minutes: z.int().min(1).max(1440).default(15),
  high_risk: z
    .boolean()
    .default(true)
    .describe("A severe or hard-failure score, or one that raised an alert or breaches a risk policy."),
  agent_risks: z.array(riskSchema).max(4).default([]).describe("Every evaluation of an agent with one of these risks."),
  confidence_below: shareSchema.default(0.7).describe("The judge stated a confidence below this."),
  abstained: z.boolean().default(true),
  errors: z.boolean().default(false).describe("An error that sweeps will not retry."),
  disputed: z.boolean().default(true),
  split: z.boolean().default(true).describe("A panel's members disagreed."),
  spot_check: shareSchema.default(0.02).describe("The share of confident passes."),
  random_share: shareSchema.default(0.02).describe("The share of the sample, whatever the judge said."),
  top_up_to: z
    .int()
    .min(0)
    .max(10_000)
    .default(1000)
    .describe("While the judge lacks labels to be calibrated, more runs are drawn at random, up to this many in all."),
});
export type QueueSettings = z.output<typeof queueSettingsSchema>;

/** What a gate's queue has instead of the rules by which others take judgments. */
export const TAKES_NOTHING: Omit<QueueSettings, "reviewers" | "reservation_minutes"> = {
  high_risk: false,
  agent_risks: [],
  confidence_below: 0,
  abstained: false,
  errors: false,
  disputed: false,
  split: false,
  spot_check: 0,
  random_share: 0,
  top_up_to: 0,
};

/** Whose plan a gate's queue serves. */
export const queueGateSchema = z.object({ agent: z.string(), version: z.string(), to: z.string(), policy: z.string() });

export const reviewReasonSchema = z.enum([
  "high_risk",
  "low_confidence",
  "abstained",
  "error",
  "disputed",
  "split",
  "spot_check",
  "random",
  "flagged",
  "unscored",
]);
export type ReviewReason = z.output<typeof reviewReasonSchema>;

/** An item is withdrawn when its execution is erased before it is done. */
export const itemStatusSchema = z.enum(["open", "adjudicating", "done", "withdrawn"]);

export const reviewTaskSchema = z.enum(["review", "adjudication"]);
