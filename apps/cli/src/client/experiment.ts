import { planReviewSchema } from "@crivo/core/experiments/review-plan";
import { z } from "zod";
import type { Client } from "./client.ts";

/** What the commands read of an experiment. The rest is passed on. */
export const experimentSchema = z.looseObject({
  id: z.string(),
  agent: z.string(),
  baseline: z.string(),
  candidate: z.string(),
  dataset: z.string(),
  dataset_version: z.int(),
  splits: z.array(z.string()),
  evaluators: z.array(
    z.looseObject({
      name: z.string(),
      digest: z.string(),
      version: z.int().optional(),
      revision: z.string().optional(),
    }),
  ),
  charter: z.looseObject({ decision: z.string() }).nullable(),
  review: planReviewSchema.loose(),
  status: z.string(),
  progress: z.looseObject({ planned: z.int(), received: z.int(), graded: z.int() }),
});
export type Experiment = z.output<typeof experimentSchema>;

export const pathOf = (id: string): string => `experiments/${encodeURIComponent(id)}`;

export function getExperiment(client: Client, id: string): Promise<Experiment> {
  return client.get(pathOf(id), experimentSchema);
}

export function describeProgress({ status, evaluators, progress: { planned, received, graded } }: Experiment): string {
  const scored = evaluators.flatMap(({ name, revision }) => (revision && graded < received ? `"${name}"` : []));
  const waits = scored.length > 0 ? ` Only your own scorer grades for ${scored.join(", ")}.` : "";
  return `The experiment is ${status}: ${received} of ${planned} runs have come, and ${graded} are graded.${waits}`;
}
