import { z } from "zod";
import { gateAnswerSchema } from "../gate/answer.ts";
import { labelledVerdictsSchema } from "../risk/facts.ts";
import { basisSchema } from "../risk/limit.ts";
import { nameSchema, reasonSchema, textUpTo } from "../values/text.ts";
import { wordingField } from "../wording/phrase.ts";
import { planSchema, stageSchema } from "./plan.ts";

export const rolloutStatusSchema = z.enum(["running", "completed", "stopped"]);

/**
 * Crivo stops a rollout by itself for the first four. `prior_harm`: the candidate did harm elsewhere. `superseded`: a
 * version was moved into the environment, or it was retired.
 */
const stopCauseSchema = z.enum(["harm", "hard_failure", "blocking_alert", "prior_harm", "manual", "superseded"]);
export type StopCause = z.output<typeof stopCauseSchema>;

const bounds = { lower: z.number(), upper: z.number() };
const armSchema = z.object({
  /** The scores in the interval. In shadow both arms have one for each pair. */
  scores: z.int(),
  mean: z.number().nullable(),
  /** Sampled, and failed or abstained on for good. */
  unjudged: z.int(),
});

/** What the labels establish of a metric's judge, for `basis: truth`. */
const allowanceSchema = z.object({
  labels: z.array(labelledVerdictsSchema),
  catches: z.number(),
  false_alarms: z.object({ low: z.number(), high: z.number() }),
  bad_labels: z.int(),
  good_labels: z.int(),
  source: z.enum(["own", "carried", "dropped"]),
  /** The share of a true difference that shows in the judge's scores. Null while it is not known to be above 0. */
  shows: z.object({ low: z.number(), high: z.number() }).nullable(),
});
export type Allowance = z.output<typeof allowanceSchema>;

/** One metric at one step. Differences are the candidate's mean less the stable version's, from -1 to 1. */
export const metricEvidenceSchema = z.object({
  evaluator: z.string(),
  evaluator_version: z.int().nullable(),
  /** In the order in which they first answered in this step. The interval starts at the last one's first score. */
  answering_models: z.array(z.string()),
  measure: z.string(),
  margin: z.number(),
  /** Whether the scores are a judge's, taken with no allowance for its errors. */
  as_judged: z.boolean().default(false),
  allowance: allowanceSchema.nullable().default(null),
  /** On `basis: truth`, the smaller margin that `interval` is held to, where it is of the judge's own scores. */
  judged_margin: z.number().nullable().default(null),
  alpha: z.number(),
  /** How often the interval has started again in this step, for another evaluator version or answering model. */
  restarts: z.int().default(0),
  /** Whether a verdict of harm rests on scores from before a restart too, so that the interval may not show it. */
  carried_harm: z.boolean().default(false),
  verdict: z.enum(["cleared", "undecided", "harm"]),
  /** Null until both arms have a score. */
  interval: z.object(bounds).nullable(),
  stable: armSchema,
  candidate: armSchema,
  /** What waits for a judgment or for its conversation to end, or behind one that does. */
  waiting: z.int(),
  /**
   * Sampled runs that the interval can't see: in shadow live runs without one, and in a canary runs without a version.
   * `weight` is the share of the comparison that they could turn against the candidate.
   */
  left_out: z.object({ runs: z.int(), weight: z.number() }).nullable().default(null),
  /** The interval as it narrowed, thinned out for a plot. `scores` counts pairs in shadow, and both arms in a canary. */
  history: z.array(z.object({ scores: z.int(), ...bounds })),
});
export type MetricEvidence = z.output<typeof metricEvidenceSchema>;

const holdSchema = z.object({
  /**
   * `undecided`, `judge_behind`, `unjudged`, `shadows_missing`, `versions_missing`, `evaluator_unavailable`,
   * `judge_unmeasured`, `worker_stalled`, `unapproved`, `stopping`, or a reason of the gate.
   */
  code: z.string(),
  message: z.string(),
  remedy: z.string(),
  ...wordingField,
});
export type Hold = z.output<typeof holdSchema>;

export const rolloutSummarySchema = z.object({
  id: z.string(),
  agent: z.string(),
  environment: z.string(),
  stable_version: z.string(),
  candidate_version: z.string(),
  status: rolloutStatusSchema,
  /** The step that it is at, or ended at, from 1. */
  step: z.int(),
  stage: stageSchema,
  /** What the candidate answers: 0 in shadow and once stopped, 1 once completed. */
  share: z.number(),
  advance: z.enum(["manual", "automatic"]),
  started_at: z.iso.datetime(),
  started_by: z.string(),
  ended_at: z.iso.datetime().nullable(),
  stop: z
    .object({ cause: stopCauseSchema, message: z.string(), ...wordingField, alert_id: z.string().nullable() })
    .nullable(),
});
export type RolloutSummary = z.output<typeof rolloutSummarySchema>;

const stepViewSchema = z.object({
  stage: stageSchema,
  share: z.number(),
  status: z.enum(["planned", "running", "passed", "stopped"]),
  started_at: z.iso.datetime().nullable(),
  ended_at: z.iso.datetime().nullable(),
  ended_by: z.string().nullable(),
  /** Of a running step, as it is now; of an ended one, what its decision rested on. */
  evidence: z.array(metricEvidenceSchema),
});
export type StepView = z.output<typeof stepViewSchema>;

export const rolloutSchema = rolloutSummarySchema.extend({
  steps: z.array(stepViewSchema),
  metrics: z.array(
    z.object({ evaluator: z.string(), measure: z.string(), margin: z.number(), basis: basisSchema.optional() }),
  ),
  eligible_slices: z.array(z.string()),
  shadowed_share: z.number(),
  salt: z.string(),
  alpha: z.number(),
  /** The gate's decisions that let it start, and that promoted the candidate. */
  start_decision_id: z.string(),
  promotion_decision_id: z.string().nullable(),
  can_advance: z.boolean(),
  /** Why a running rollout can't advance. */
  holds: z.array(holdSchema),
});
export type Rollout = z.output<typeof rolloutSchema>;

export const startRolloutSchema = z.strictObject({
  agent: nameSchema,
  version: nameSchema.describe("The candidate. The stable version is the one that holds the environment."),
  to: nameSchema,
  sweep_id: z.guid().nullish().describe("As at the gate."),
  ...planSchema.shape,
  salt: textUpTo(200).optional().describe("By default a new one, so that the same users don't meet every canary."),
});

/** The gate's answer, with the rollout if it passed. */
export const startedRolloutSchema = gateAnswerSchema.omit({ moved: true }).extend({ rollout: rolloutSchema.nullish() });

export const advanceRolloutSchema = z.strictObject({
  id: z.guid(),
  from_step: z.int().min(1).optional().describe("Refuses if the rollout is at another step, so a repeat is harmless."),
});

export const stopRolloutSchema = z.strictObject({ id: z.guid(), reason: reasonSchema.optional() });
