import { z } from "zod";
import type { GateReason } from "./answer.ts";

/** A rollback that removed the version, or a rollout of it that stopped on harm or on a hard failure. */
export const harmFactsSchema = z.object({
  id: z.string(),
  version: z.string(),
  environment: z.string(),
  cause: z.enum(["rollback", "harm", "hard_failure"]),
  /** The reason given for the rollback, or why the rollout stopped. */
  message: z.string().nullable(),
  rollout_id: z.string().nullable(),
  created_at: z.iso.datetime(),
});
export type HarmFacts = z.output<typeof harmFactsSchema>;

export function describeHarm({ version, environment, cause, message, created_at }: HarmFacts): string {
  const day = created_at.slice(0, "YYYY-MM-DD".length);
  if (cause === "rollback") {
    const why = message === null ? "no reason given" : `reason: "${message}"`;
    return `"${version}" was rolled back out of ${environment} on ${day} (${why}).`;
  }
  const issue = cause === "harm" ? "harm" : "a hard failure";
  return `A rollout of "${version}" to ${environment} stopped on ${issue} on ${day}. ${message}`;
}

/** Newer scores don't outweigh it: the version had passed this gate when it did the harm. */
export function findHarmReasons(harms: HarmFacts[]): GateReason[] {
  return harms.map((harm) => ({
    code: "prior_harm",
    verdict: "fail",
    message: describeHarm(harm),
    remedy: `Ship a fixed version. If this one is sound, have an editor clear it with a reason: in the dashboard, or with \`crivo harms clear ${harm.id}\`.`,
    harm_id: harm.id,
    ...(harm.rollout_id && { rollout_id: harm.rollout_id }),
  }));
}
