import { z } from "zod";
import type { EvaluatorDefinition } from "../evaluators/definition.ts";
import { toMilliseconds } from "../evaluators/expected-within.ts";
import { can } from "../evaluators/kinds.ts";
import { storedScoreSchema } from "../evaluators/measure.ts";
import type { PolicyRule } from "../policies/policy.ts";
import { addIssue, type Issue, issueAt } from "../values/issues.ts";
import { idSchema, nameSchema, textUpTo } from "../values/text.ts";
import { hint } from "../values/word-issue.ts";
import { phrase } from "../wording/phrase.ts";

export const MAX_FEEDBACK_PER_REQUEST = 1000;
export const MAX_FEEDBACK_RATIONALE_CHARS = 10_000;
/** How long feedback waits for its execution. */
export const FEEDBACK_WAITS_DAYS = 7;

export const feedbackSchema = z
  .strictObject({
    execution_id: idSchema.nullish(),
    conversation_id: idSchema.nullish().describe("Instead of `execution_id`."),
    agent: nameSchema.nullish().describe("Left out, it is about every agent that has a part in the conversation."),
    evaluator: nameSchema,
    scores: z
      .record(z.string().max(200), z.union([...storedScoreSchema.options, z.null()], hint("issue.score")))
      .describe("By measure. Null takes a score back, where the measure has `may_abstain`."),
    rationale: textUpTo(MAX_FEEDBACK_RATIONALE_CHARS).nullish(),
  })
  .superRefine(({ execution_id, conversation_id }, context) => {
    if (execution_id && conversation_id) addIssue(context, ["conversation_id"], phrase("issue.feedback.both_ids"));
    if (!execution_id && !conversation_id) addIssue(context, ["execution_id"], phrase("issue.feedback.no_id"));
  });
export type Feedback = z.output<typeof feedbackSchema>;

export const feedbackStateSchema = z.enum(["waiting", "attached", "expired"]);
export type FeedbackState = z.output<typeof feedbackStateSchema>;

/** People choose whether to give it, so it is no random sample: it can shut a gate, and never open one. */
export function isVolunteered(definition: EvaluatorDefinition | undefined): boolean {
  return can(definition, "takeFeedback") && definition.expected_within === undefined;
}

/** How long after a run its feedback is due. Nothing waits for what is volunteered. Null for any other kind. */
export function feedbackDueMs(definition: EvaluatorDefinition): number | null {
  return can(definition, "takeFeedback") ? toMilliseconds(definition.expected_within ?? "") : null;
}

/** Bounds are on a rate among all runs, of which volunteered feedback says nothing. */
export function findBoundsMisfit(rule: PolicyRule, definition: EvaluatorDefinition): Issue | undefined {
  return rule.risk && isVolunteered(definition)
    ? issueAt("risk", "issue.feedback.no_bounds", { evaluator: rule.evaluator })
    : undefined;
}
