import { z } from "zod";
import { windowSchema } from "../policies/policy.ts";
import { riskFactsSchema } from "../risk/facts.ts";
import { wordingField } from "../wording/phrase.ts";
import { gateSettingsSchema } from "./environment.ts";
import { feedbackFactsSchema } from "./feedback.ts";
import { harmFactsSchema } from "./harm.ts";
import { judgeFactsSchema } from "./judges.ts";
import { releaseFactsSchema } from "./release.ts";
import { rolloutFactsSchema } from "./rollout.ts";
import { stepFactsSchema } from "./steps.ts";
import { waitingLabelsSchema } from "./waiting-labels.ts";

/** Only an `active` evaluator gives evidence. */
export const evaluatorStateSchema = z.enum(["active", "unapproved", "not_sampling", "paused", "retired"]);
export type EvaluatorState = z.output<typeof evaluatorStateSchema>;

export const blockingAlertSchema = z.object({
  id: z.string(),
  /** Null, as is the measure, when a hard failure stopped a rollout. */
  evaluator: z.string().nullable(),
  measure: z.string().nullable(),
  breaches: z.int(),
  /** Set when a stopped rollout opened the alert. */
  message: z.string().nullish(),
  ...wordingField,
  /** Null when the alert binds every version. */
  version: z.string().nullable(),
});
export type BlockingAlert = z.output<typeof blockingAlertSchema>;

/**
 * Executions that no version could be found for count as pending and unjudged for every version, since a breach of
 * theirs would bind every version. They never count as scores.
 */
export const evidenceSchema = z.object({
  /** Counting stops once it is well past what the environment asks for. */
  scores: z.int(),
  /** Traces with stored spans that no execution holds yet. */
  awaiting_spans: z.int().optional(),
  /** Conversations that have not ended, or whose latest turns no revision holds yet. */
  awaiting_conversations: z.int().optional(),
  awaiting_sweep: z.int(),
  awaiting_judgment: z.int(),
  being_applied: z.boolean(),
  /** Only of a feedback evaluator that is active. */
  feedback: feedbackFactsSchema.optional(),
  /** Executions that came while the evaluator was not sampling, and that none of its versions has decided. */
  never_sampled: z.int().default(0),
  /** Chosen runs that only versions without this measure's scale have taken. Counting stops at 1,000. */
  untested: z.int().default(0),
  /** Chosen runs whose error sweeps will retry. */
  retrying: z.int().default(0),
  /** The other chosen runs without a score, a label or a dismissal. Those chosen by a signal count as `always`. */
  unjudged_always: z.int(),
  unjudged_sampled: z.int(),
  /** Chosen runs that only a dismissal accounts for. */
  dismissed: z.int().default(0),
  /** Why the latest of the unjudged ones failed; null if none ended in an error. */
  unjudged_cause: z.string().nullable().default(null),
  /** The denominator of `unjudged_sampled`. Counting stops once the share is within its limit. */
  sampled: z.int(),
});
export type Evidence = z.output<typeof evidenceSchema>;

/** A windowed policy's last scores for the version, up to the cutoff. */
const windowFactsSchema = windowSchema.extend({
  /** How many it holds, at most `evaluations`. */
  filled: z.int(),
  /** The all-traffic share of breaches; null until it is full. */
  breach_share: z.number().nullable(),
  unresolved_breaches: z.int(),
});
export type WindowFacts = z.output<typeof windowFactsSchema>;

/** The user's own code, which an evaluator's queued work waits for. */
const scorerFactsSchema = z.object({ revision: z.string(), last_claimed_at: z.string().nullable() });
export type ScorerFacts = z.output<typeof scorerFactsSchema>;

const policyFactsSchema = evidenceSchema.extend({
  name: z.string(),
  revision: z.int(),
  condition: z.string(),
  measure: z.string(),
  evaluator: z.string(),
  evaluator_version: z.int().nullable(),
  evaluator_state: evaluatorStateSchema,
  /** Why the policy can't be tested on the evaluator's current version. */
  misfit: z.string().nullable(),
  ...wordingField,
  /** The environments whose scores count; null for any. */
  evidence_from: z.array(z.string()).nullable(),
  window: windowFactsSchema.nullable().default(null),
  /** Left out of decisions made in format 1. */
  risk: riskFactsSchema.optional(),
  /** Only of a code evaluator. */
  scorer: scorerFactsSchema.optional(),
  /** Only of a step evaluator, whose `scores`, `sampled` and `unjudged_sampled` count runs. */
  steps: stepFactsSchema.optional(),
  /** Only of a conversation evaluator: those that the version shares with another. It decides nothing. */
  crossed_conversations: z.int().optional(),
});
export type PolicyFacts = z.output<typeof policyFactsSchema>;

/** All that a decision rests on. It is stored with the decision, and `decideGate` needs nothing else. */
export const gateFactsSchema = z.object({
  format: z.literal(1),
  agent: z.string(),
  version: z.string(),
  to: z.string(),
  settings: gateSettingsSchema,
  checked_at: z.string(),
  /** The start of the sweep that the caller named; null means that everything received so far counts. */
  cutoff: z.string().nullable(),
  unknown: z.enum(["agent", "version"]).nullable(),
  /** The environment that the version should have reached before this one, and has not. */
  skipped_environment: z.string().nullable(),
  blocking_alerts: z.array(blockingAlertSchema),
  /** Those that nobody has cleared, from any environment. */
  harms: z.array(harmFactsSchema).default([]),
  policies: z.array(policyFactsSchema),
  /** Null unless the environment requires a release gate. */
  release: releaseFactsSchema.nullable().default(null),
  /** Null unless the environment requires a rollout. */
  rollout: rolloutFactsSchema.nullable().default(null),
  /** The judges that the decision rests on. Empty unless the environment requires calibrated ones. */
  judges: z.array(judgeFactsSchema).default([]),
  /** Left out where none wait. */
  waiting_labels: z.array(waitingLabelsSchema).optional(),
});
export type GateFacts = z.output<typeof gateFactsSchema>;
