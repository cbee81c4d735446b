import { NO_COUNTS, NONE_ERASED } from "../risk/facts.ts";
import { type Phrase, phrase } from "../wording/phrase.ts";
import type { PolicyFacts } from "./facts.ts";

export const isPending = (policy: PolicyFacts): boolean =>
  policy.awaiting_sweep + policy.awaiting_judgment + policy.never_sampled + (policy.awaiting_conversations ?? 0) > 0 ||
  Boolean(policy.feedback?.owed);

/** Why runs of the sample lack a score or can't be reviewed. Without it, people would set out to label them all. */
export function describeGaps(policy: PolicyFacts): Phrase[] {
  const { evaluator, unjudged_cause: cause, risk } = policy;
  const { counts, erased = NONE_ERASED } = risk?.whole ?? { counts: NO_COUNTS };
  const [unscored, gone] = [counts.unjudged - erased.unjudged, erased.flagged + erased.unjudged];
  const lacksCause = cause === null && unscored > 0 && !isPending(policy);
  return [
    cause !== null && phrase("remedy.risk.errors", { evaluator, cause }),
    lacksCause && phrase("remedy.risk.unscored", { evaluator, runs: unscored }),
    gone > 0 && phrase("remedy.risk.erased", { runs: gone }),
  ].filter((gap) => !!gap);
}
