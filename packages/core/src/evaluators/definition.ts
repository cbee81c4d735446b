import { z } from "zod";
import { SEEN_KINDS } from "../attachments/reference.ts";
import { identifierSchema } from "../executions/execution.ts";
import { refuseRepeatedNames } from "../values/issues.ts";
import { shareSchema } from "../values/numbers.ts";
import { nameSchema, textUpTo } from "../values/text.ts";
import { hint } from "../values/word-issue.ts";
import { expectedWithinSchema } from "./expected-within.ts";
import { measureSchema } from "./measure.ts";
import { ruleSchema } from "./rule.ts";
import { unitFields } from "./unit.ts";

/** Only what is set is sent, since many models refuse parameters that others need. */
const judgeParametersSchema = z.strictObject({
  temperature: z.number().min(0).max(2).optional(),
  top_p: z.number().min(0).max(1).optional(),
  seed: z.int().optional(),
  max_output_tokens: z.int().min(1).max(200_000).optional(),
  reasoning_effort: nameSchema.optional(),
});

export const MAX_PANEL_MEMBERS = 5;

const panelSchema = z.strictObject({
  mode: z.enum(["all", "cascade"]).describe("In a cascade the others are asked only if the first flags or is unsure."),
  others: z
    .array(z.strictObject({ provider: nameSchema, model: nameSchema, parameters: judgeParametersSchema.default({}) }))
    .min(1)
    .max(MAX_PANEL_MEMBERS - 1)
    .describe("The members after the first, which is the judge's own `provider` and `model`."),
  confidence_below: shareSchema.optional().describe("Below this, a cascade's first member is unsure. Left out, 0.7."),
});
export type Panel = z.output<typeof panelSchema>;

/** Everything that an evaluator version freezes. Its digest is taken over exactly this. */
export const judgeDefinitionSchema = z.strictObject({
  kind: z.literal("judge").optional().default("judge"),
  task: textUpTo(4000).min(1, hint("issue.empty")),
  ...unitFields,
  provider: nameSchema,
  model: nameSchema,
  parameters: judgeParametersSchema.default({}),
  panel: panelSchema.optional(),
  prompt: textUpTo(100_000).min(1, hint("issue.empty")),
  measures: z.array(measureSchema).min(1).max(20).superRefine(refuseRepeatedNames),
  max_prompt_chars: z.int().min(1000).max(4_000_000).default(400_000),
  /** Whether execution text is cut to fit `max_prompt_chars`. Otherwise a longer prompt is an error. */
  truncate: z.boolean().default(false),
  /** The kinds of attachment that the model is given. Any other is a placeholder in its prompt. */
  attachments: z.array(z.enum(SEEN_KINDS)).min(1).max(SEEN_KINDS.length).optional(),
  /** The digest of what the judge has learned from labels. Aligning sets it. */
  memory: z
    .string()
    .regex(/^[0-9a-f]{64}$/, hint("issue.memory_digest"))
    .optional(),
});
export type JudgeDefinition = z.output<typeof judgeDefinitionSchema>;

export const ruleDefinitionSchema = z.strictObject({
  kind: z.literal("rule"),
  task: judgeDefinitionSchema.shape.task,
  ...unitFields,
  rules: z.array(ruleSchema).min(1).max(50).superRefine(refuseRepeatedNames),
});
export type RuleDefinition = z.output<typeof ruleDefinitionSchema>;

/** Scores that are sent from outside, such as a user's thumbs-down. */
export const feedbackDefinitionSchema = z.strictObject({
  kind: z.literal("feedback"),
  task: judgeDefinitionSchema.shape.task,
  ...unitFields,
  measures: judgeDefinitionSchema.shape.measures,
  expected_within: expectedWithinSchema.optional(),
});
export type FeedbackDefinition = z.output<typeof feedbackDefinitionSchema>;

/** A judge that compares two runs of one case. Its measure is always `WINNER_MEASURE`. */
export const pairwiseDefinitionSchema = judgeDefinitionSchema
  .omit({ measures: true, memory: true, panel: true, unit: true, steps: true, idle_seconds: true })
  .extend({ kind: z.literal("pairwise") });
export type PairwiseDefinition = z.output<typeof pairwiseDefinitionSchema>;

/** The user's own function, which Crivo never runs. */
export const codeDefinitionSchema = z.strictObject({
  kind: z.literal("code"),
  task: judgeDefinitionSchema.shape.task,
  ...unitFields,
  /** Stands for the code. A scorer must name it to get work, so changed code takes a new version. */
  revision: identifierSchema,
  measures: judgeDefinitionSchema.shape.measures,
  /** The parts of an experiment's case that it checks, such as `expected_outcome.output`. */
  reads: z.array(nameSchema).min(1).max(50).optional(),
});
export type CodeDefinition = z.output<typeof codeDefinitionSchema>;

/** Add a kind here, and the compiler names what each `kinds` file lacks for it. */
export const evaluatorDefinitionSchema = z.discriminatedUnion("kind", [
  judgeDefinitionSchema,
  ruleDefinitionSchema,
  pairwiseDefinitionSchema,
  codeDefinitionSchema,
  feedbackDefinitionSchema,
]);
export type EvaluatorDefinition = z.output<typeof evaluatorDefinitionSchema>;

export type EvaluatorKind = EvaluatorDefinition["kind"];
export type DefinitionOf<Kind> = Extract<EvaluatorDefinition, { kind: Kind }>;
