import { z } from "zod";
import { runResultSchema } from "../experiments/assess-run.ts";
import { criterionSchema } from "../experiments/criterion.ts";
import type { ReleaseGate } from "../experiments/release-gate.ts";
import { measuredJudgeSchema } from "../experiments/true-safety.ts";
import { isJsonObject } from "../values/json.ts";

const findingSchema = criterionSchema.omit({ name: true }).optional();

const experimentSchema = z.object({
  id: z.string(),
  /** All that was registered. The experiment's digest is this object's. */
  plan: z.looseObject({ baseline: z.string(), trials: z.int(), release_gate: z.custom<ReleaseGate>(isJsonObject) }),
  look_ups: z.object({
    judge_calibrated: findingSchema,
    rollback_ready: findingSchema,
    judge_errors: z.array(measuredJudgeSchema).optional(),
  }),
  baseline: z.array(runResultSchema),
  candidate: z.array(runResultSchema),
});
export type BundledExperiment = z.output<typeof experimentSchema>;

/** Null when withheld for the holdout's sake. The salt keeps its digest from giving away a small one's results. */
export const experimentsSchema = z.object({ salt: z.string(), finished: z.array(experimentSchema) }).nullable();
export type BundledExperiments = z.output<typeof experimentsSchema>;
