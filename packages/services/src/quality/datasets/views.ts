import { SEVERITIES, SPLITS } from "@crivo/core/datasets/vocabulary";
import { z } from "zod";
import type { Dataset } from "#generated/client";
import { invalidField } from "#platform/errors";
import { wholeNumber } from "#platform/use-cases/page";

/** Version 0 is the dataset before its first save. */
export const datasetVersionSchema = wholeNumber(0, 2 ** 31 - 1);

export function numberIn(dataset: Dataset, field: string, number: number | undefined): number {
  if (number === undefined || number <= dataset.version) return number ?? dataset.version;
  throw invalidField(field, "issue.no_dataset_version", { name: dataset.name, number, latest: dataset.version });
}

export const countsSchema = z.object({
  cases: z.int(),
  dev: z.int(),
  holdout: z.int(),
  regression: z.int(),
  challenge: z.int(),
  unverified: z.int().describe("Generated cases that no person has verified."),
});
export type Counts = z.output<typeof countsSchema>;

const names = z.array(z.string()).optional();

/** Exactly what a file holds, so that an export can be sent back. */
export const caseView = z.looseObject({
  id: z.string(),
  split: z.enum(SPLITS),
  user_goal: z.unknown(),
  initial_state: z.unknown().optional(),
  turns: z.unknown().optional().describe("The user's scripted messages, in order."),
  simulated_user: z.unknown().optional().describe("An object with any of persona, facts, ends_when and max_turns."),
  required_tools: names,
  allowed_tools: names,
  forbidden_actions: names,
  expected_outcome: z.unknown().optional(),
  severity: z.enum(SEVERITIES).optional(),
  slices: names,
  graders: names,
  found_by: names,
  variants: z.array(z.looseObject({ kind: z.string() })).optional(),
  generated_by: z.string().optional(),
  verified: z.boolean().optional(),
});
