import { z } from "zod";

/** What the judge is given besides its prompt. `both` is what an aligned version does. */
export const ARMS = ["none", "guidelines", "episodes", "both"] as const;
export type Arm = (typeof ARMS)[number];

const findingSchema = z.enum(["gain", "no_gain", "loss", "no_room", "unknown"]);
export type Finding = z.output<typeof findingSchema>;

const armResultSchema = z.object({
  arm: z.enum(ARMS),
  /** Labels that got a score. The others failed or were abstained on, and are in no figure. */
  scored: z.int(),
  /** In the measure's own units. */
  mean_absolute_error: z.number().nullable(),
  /** This arm's error less that of `none`, on the cases that both scored, with its 95% interval. Below 0 is better. */
  change: z.object({ estimate: z.number(), low: z.number(), high: z.number(), cases: z.int() }).nullable(),
  /** Null for `none`. */
  finding: findingSchema.nullable(),
});
export type ArmResult = z.output<typeof armResultSchema>;

export const measureResultSchema = z.object({
  measure: z.string(),
  labels: z.int(),
  /** Siblings, such as the trials of one case, count once. */
  cases: z.int(),
  /** The finding of the arm `both`, fixed in advance, so that it is not the best of three tries. */
  finding: findingSchema,
  arms: z.array(armResultSchema),
});
export type MeasureResult = z.output<typeof measureResultSchema>;

export const FOLDS = 4;
export const NO_ROOM_BELOW = 0.1;
export const FEWEST_CASES = 10;
export const LEAST_SCORED_SHARE = 0.8;
