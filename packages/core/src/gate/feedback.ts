import { z } from "zod";
import { phrase, worded } from "../wording/phrase.ts";
import { type GateReason, gateReason, type Waiver } from "./answer.ts";

/** Of a policy on a feedback evaluator. */
export const feedbackFactsSchema = z.object({
  volunteered: z.boolean(),
  /** Feedback on the version's runs that has no evaluation yet. */
  unattached: z.int(),
  /** Runs whose feedback is owed and not yet due, and when the last of it is. */
  owed: z.int(),
  due_at: z.string().nullable(),
  /** Set where the policy's facts end at the last runs whose feedback was due at the cutoff. These came between the two. */
  left_out: z.object({ after: z.string(), runs: z.int() }).optional(),
});
export type FeedbackFacts = z.output<typeof feedbackFactsSchema>;

type Policy = { name: string; evaluator: string; measure: string; feedback?: FeedbackFacts | undefined };

/** Whether the policy can only stop a version. */
export const isOnVolunteered = ({ feedback }: Policy): boolean => feedback?.volunteered === true;

export function onlyVolunteered(policies: readonly Policy[], agent: string, to: string): GateReason {
  const message = phrase("gate.only_volunteered", { agent, to, policies: policies.map(({ name }) => name) });
  return gateReason("no_policy", "inconclusive", message, phrase("remedy.add_evidence"));
}

/** What was received up to this time had its feedback due at the cutoff. */
export const dueCutoff = (cutoff: Date, dueMs: number): Date => new Date(cutoff.getTime() - dueMs);

export function leftOutAsNotDue({ evaluator, measure, feedback }: Policy): Waiver[] {
  if (!feedback?.left_out) return [];
  const { after, runs: executions } = feedback.left_out;
  const message = phrase("waiver.not_due", { evaluator, measure, executions, after });
  return [{ code: "not_due", evaluator, measure, executions, ...worded({ message }) }];
}

/** It has a code of its own, since `--wait` waits out `evaluation_pending`, and this may take days. */
export function feedbackPending({ evaluator, feedback }: Policy): GateReason[] {
  if (!feedback?.due_at) return [];
  const message = phrase("gate.feedback_pending", { evaluator, count: feedback.owed, due_at: feedback.due_at });
  return [gateReason("feedback_pending", "inconclusive", message, phrase("remedy.await_feedback"), { evaluator })];
}
