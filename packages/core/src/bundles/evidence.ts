import { z } from "zod";
import { entryPathSchema, evaluationStatusSchema } from "../evaluations/evaluation.ts";
import { measureSchema, scoresSchema } from "../evaluators/measure.ts";
import { unitSchema } from "../evaluators/unit.ts";
import { sha256Schema } from "../evidence/statement.ts";
import { blockingAlertSchema } from "../gate/facts.ts";
import { policyRuleSchema } from "../policies/policy.ts";
import { samplingSettingsSchema } from "../sampling/settings.ts";
import { tagsSchema } from "../sampling/tags.ts";
import { experimentsSchema } from "./experiments.ts";

export const executionSchema = z.object({
  id: z.string(),
  /** Its place in the order of arrival, from 1. */
  position: z.int(),
  outcome: z.string(),
  digest: z.string(),
  /** Of a conversation, whose `id` is its last turn's: the outcomes of all its turns. */
  outcomes: z.array(z.string()).optional(),
  /** A conversation is sampled by its own id, which may name a person, so only what each salt makes of that is here. */
  sample_values: z.array(z.object({ salt: z.string(), value: z.number() })).optional(),
  /** Only the metadata that equals a sampling filter's, which erasure keeps too. */
  tags: tagsSchema.optional(),
  /** Left out unless a sampling revision names one of them. */
  signals: z.array(z.string()).optional(),
  /** Executions that share a number are turns of one conversation, or trials of one case. */
  groups: z.array(z.int()).optional(),
  erased: z.literal(true).optional(),
  /** It was erased by the retention period. */
  expired: z.literal(true).optional(),
});
export type BundledExecution = z.output<typeof executionSchema>;

/** A version of an evaluator sampled a batch under a revision. With a `rate`, it did so to take more runs for a gate. */
const decisionSchema = z.object({ version: z.int(), revision: z.int(), rate: z.number().nullable() });

/** Executions that arrived together, and were therefore sampled together. */
export const batchSchema = z.object({
  received_at: z.iso.datetime(),
  unit: z.literal("conversation").optional(),
  /** False if they have no version, or crossed several, and so count against this version and not for it. */
  attributed: z.boolean(),
  environment: z.string().nullable(),
  sampling: z.array(z.object({ evaluator: z.string(), decisions: z.array(decisionSchema), waiting: z.boolean() })),
  executions: z.array(executionSchema),
});
export type Batch = z.output<typeof batchSchema>;

const populationSchema = z.object({
  /** Null if it holds every execution of the version. Else it holds all that were received after this time. */
  complete_after: z.iso.datetime().nullable(),
  batches: z.array(batchSchema),
});

const versionSchema = z.object({
  version: z.int(),
  digest: z.string(),
  measures: z.array(measureSchema),
  /** Its feedback is volunteered: sweeps only count its runs, and none of its scores is evidence. */
  volunteered: z.literal(true).optional(),
});

const evaluatorSchema = versionSchema.extend({
  name: z.string(),
  unit: unitSchema.optional(),
  /** Of owed feedback: how long after a run it is due. */
  due_ms: z.int().optional(),
  /** Those that were current before, the latest first. */
  earlier_versions: z.array(versionSchema),
  sampling_revisions: z.array(z.object({ number: z.int(), settings: samplingSettingsSchema })),
  /** Whether its earlier scores were still being tested against its policies. */
  being_applied: z.boolean(),
});
export type BundledEvaluator = z.output<typeof evaluatorSchema>;

export const judgmentSchema = z.object({
  id: z.string(),
  evaluator: z.string(),
  evaluator_version: z.int(),
  execution_id: z.string(),
  /** `position` is its place among all the steps, in the order in which they were taken. */
  step: z.object({ id: z.string(), position: z.int() }).optional(),
  entry_path: entryPathSchema.exclude(["experiment"]),
  rate: z.number().nullable(),
  sample_value: z.number().nullable().optional(),
  status: evaluationStatusSchema,
  /** Of feedback that has not come: from this time on, its run is unjudged. */
  due_at: z.iso.datetime().optional(),
  retried_by_sweeps: z.boolean(),
  scores: scoresSchema.nullable(),
  /** The gold labels, which replace the scores. */
  label_scores: scoresSchema.nullable(),
  dismissed: z.boolean(),
  /** It failed because its run had been erased. */
  content_erased: z.boolean().optional(),
  /** The block alerts that it joined, but for one that was resolved before its gold label changed. */
  breaches: z.array(z.object({ measure: z.string(), alert_id: z.string() })),
});
export type Judgment = z.output<typeof judgmentSchema>;

export const alertSchema = blockingAlertSchema.extend({
  resolution: z.looseObject({ at: z.string(), reason: z.string().nullable() }).nullable(),
});

/** The records under a promotion's facts, as they stood when it was decided. None holds an execution's content. */
export const evidenceSchema = z.strictObject({
  population: populationSchema,
  evaluators: z.array(evaluatorSchema),
  policies: z.array(z.object({ name: z.string(), revision: z.int(), rule: policyRuleSchema })),
  judgments: z.array(judgmentSchema),
  alerts: z.array(alertSchema),
  experiments: experimentsSchema,
});
export type Evidence = z.output<typeof evidenceSchema>;

export const EVIDENCE_PARTS = evidenceSchema.keyof().options;

/** What a statement says of its evidence. */
export const commitmentSchema = z.object({
  /** SHA-256 of each part's canonical JSON. */
  digests: z.record(evidenceSchema.keyof(), sha256Schema),
  /** Whether the experiments ran holdout cases. Only then may they be withheld. */
  holdout: z.boolean(),
});
export type Commitment = z.output<typeof commitmentSchema>;
