import { z } from "zod";
import { moneySchema } from "../values/numbers.ts";
import { nameSchema, textUpTo } from "../values/text.ts";

const part = textUpTo(10_000).min(1);

/** Why a version is evaluated, against what, and what must never happen. */
export const charterSchema = z.strictObject({
  decision: textUpTo(2000).min(1),
  /** What the candidate is made of: model, prompt, tools, workflow, policy, and any other part. */
  system_under_test: z.record(nameSchema, z.union([part, z.array(part).max(1000)])).optional(),
  unit_of_evaluation: textUpTo(2000).optional(),
  baseline: nameSchema.optional(),
  primary_metric: z.literal("whole_task_success").default("whole_task_success"),
  hard_failures: z.array(nameSchema).max(100).default([]),
  /** A run that exceeds one has failed; one that did not record it is unjudged. */
  constraints: z
    .strictObject({ max_cost_usd: moneySchema.optional(), max_latency_seconds: z.number().positive().optional() })
    .default({}),
  /** The taxonomy of failures. Left out, the organization's, or else the usual six. */
  failure_modes: z.array(nameSchema).min(1).max(100).optional(),
});
export type Charter = z.output<typeof charterSchema>;
