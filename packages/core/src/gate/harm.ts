import { z } from "zod";
import { type Phrase, phrase, phraseOf, wordingField } from "../wording/phrase.ts";
import { type GateReason, gateReason } from "./answer.ts";

/** A rollback that removed the version, or a rollout of it that stopped on harm or on a hard failure. */
export const harmFactsSchema = z.object({
  id: z.string(),
  version: z.string(),
  environment: z.string(),
  cause: z.enum(["rollback", "harm", "hard_failure"]),
  /** The reason given for the rollback, or why the rollout stopped. */
  message: z.string().nullable(),
  ...wordingField,
  rollout_id: z.string().nullable(),
  created_at: z.iso.datetime(),
});
export type HarmFacts = z.output<typeof harmFactsSchema>;

export function describeHarm({ version, environment, cause, message, wording, created_at }: HarmFacts): Phrase {
  const day = created_at.slice(0, "YYYY-MM-DD".length);
  if (cause === "rollback") return phrase("harm.rollback", { version, environment, day, reason: message });
  return phrase("harm.rollout", {
    version,
    environment,
    day,
    cause,
    why: phraseOf({ message: message ?? "", wording }, "message"),
  });
}

/** Newer scores don't outweigh it: the version had passed this gate when it did the harm. */
export function findHarmReasons(harms: HarmFacts[]): GateReason[] {
  return harms.map((harm) => {
    const about = { harm_id: harm.id, ...(harm.rollout_id && { rollout_id: harm.rollout_id }) };
    return gateReason("prior_harm", "fail", describeHarm(harm), phrase("remedy.clear_harm", { id: harm.id }), about);
  });
}
