import { z } from "zod";
import { sampleValue } from "../sampling/decide-sampling.ts";
import { stageSchema } from "./plan.ts";

/** What an agent needs to choose a version. While no rollout runs, it names the stable version alone. */
export const publishedRolloutSchema = z.object({
  agent: z.string(),
  environment: z.string(),
  rollout_id: z.string().nullable(),
  /** The version that holds the environment; null if none does. */
  stable_version: z.string().nullable(),
  candidate_version: z.string().nullable(),
  stage: stageSchema.nullable(),
  /** Of eligible keys, the share that the candidate answers. It is 0 in shadow. */
  share: z.number(),
  salt: z.string(),
  eligible_slices: z.array(z.string()),
});
export type PublishedRollout = z.output<typeof publishedRolloutSchema>;

/** `version` answers the user. `shadow_version`, if any, runs on the same input, and its answer is only recorded. */
export type VersionChoice = { version: string | null; shadow_version: string | null };

/** The rule that the SDKs repeat. A key that has the candidate keeps it as the share grows. */
export function chooseVersion(rollout: PublishedRollout, key: string, slices: readonly string[] = []): VersionChoice {
  const { stable_version, candidate_version, stage, share, salt, eligible_slices } = rollout;
  const isEligible = eligible_slices.length === 0 || slices.some((slice) => eligible_slices.includes(slice));
  const isCanary = isEligible && stage === "canary" && sampleValue(salt, key) < share;
  return {
    version: isCanary ? candidate_version : stable_version,
    shadow_version: isEligible && stage === "shadow" ? candidate_version : null,
  };
}
