import { z } from "zod";
import { measureNameSchema } from "../evaluators/measure.ts";
import { basisSchema } from "../risk/limit.ts";
import { formatShare } from "../values/numbers.ts";
import { nameSchema } from "../values/text.ts";
import { hint } from "../values/word-issue.ts";

export const MAX_MARGIN = 0.5;

/** The last step, full, is not listed: it is the promotion that ends the rollout. */
const stepSchema = z.discriminatedUnion("stage", [
  z.strictObject({ stage: z.literal("shadow") }),
  z.strictObject({ stage: z.literal("canary"), share: z.number().gt(0).lt(1) }),
]);
export type Step = z.output<typeof stepSchema>;

export const stageSchema = z.enum(["shadow", "canary"]);
export type Stage = z.output<typeof stageSchema>;

/** The share of eligible traffic that the candidate answers. A shadow answers nobody. */
export function shareOf(step: Step): number {
  return step.stage === "canary" ? step.share : 0;
}

export function describeStep({ stage, share }: { stage: Stage; share: number }): string {
  return stage === "shadow" ? "shadow" : `canary at ${formatShare(share)}`;
}

const metricSchema = z.strictObject({
  evaluator: nameSchema,
  measure: measureNameSchema,
  margin: z
    .number()
    .gt(0)
    .max(MAX_MARGIN)
    .default(0.05)
    .describe("The drop that is tolerated, on a scale from 0 to 1."),
  // The default is left out, so that a plan has one approval however it is written.
  basis: basisSchema
    .transform((basis) => (basis === "truth" ? basis : undefined))
    .optional()
    .describe(
      "With `truth`, the margin is of the true pass rate, allowing for the judge's errors. Left out, `judged`.",
    ),
});
export type Metric = z.output<typeof metricSchema>;

const DEFAULT_STEPS: Step[] = [{ stage: "shadow" }, { stage: "canary", share: 0.1 }, { stage: "canary", share: 0.5 }];

const stepsSchema = z
  .array(stepSchema)
  .min(1)
  .max(10)
  .refine((steps) => {
    const shares = steps.map(shareOf);
    return shares.every((share, index) => share > (shares[index - 1] ?? -1));
  }, hint("issue.step_order"));

const metricsSchema = z
  .array(metricSchema)
  .min(1)
  .max(10)
  .refine(
    (metrics) => new Set(metrics.map(({ evaluator, measure }) => `${evaluator}\n${measure}`)).size === metrics.length,
    hint("issue.measure_twice"),
  );

export const planSchema = z.strictObject({
  steps: stepsSchema.default(DEFAULT_STEPS),
  metrics: metricsSchema,
  eligible_slices: z
    .array(nameSchema)
    .max(100)
    .default([])
    .describe("A run is eligible if it has one of these slices. Empty means all traffic."),
  shadowed_share: z
    .number()
    .gt(0)
    .max(1)
    .default(1)
    .describe("The share of eligible requests for which your agent runs a shadow. Fewer shadows hold the step."),
  alpha: z
    .number()
    .min(0.0001)
    .max(0.2)
    .default(0.05)
    .describe("The chance that any interval of the whole rollout ever misses the true difference."),
  advance: z.enum(["manual", "automatic"]).default("manual"),
});
export type Plan = z.output<typeof planSchema>;

type Budget = Pick<Plan, "alpha" | "steps" | "metrics">;

/** The share of a metric's alpha at one step that its first interval gets. It is large, since most steps never restart. */
const SPENDING = { first: 0.9, restarts: 0.05, carried: 0.05 };

/** Each metric starts afresh at each step, so each such pair gets an equal part of the rollout's alpha. */
const partOf = ({ alpha, steps, metrics }: Budget): number => alpha / (steps.length * metrics.length);

/** 1/(n(n+1)) sums to 1, so no number of restarts spends more than is set aside for them. */
export function alphaPerInterval(plan: Budget, restarts: number = 0): number {
  return partOf(plan) * (restarts === 0 ? SPENDING.first : SPENDING.restarts / (restarts * (restarts + 1)));
}

/** For the test of harm that runs on through restarts. */
export function alphaAcrossRestarts(plan: Budget): number {
  return partOf(plan) * SPENDING.carried;
}
