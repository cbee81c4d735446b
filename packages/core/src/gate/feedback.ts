import { z } from "zod";
import { phrase } from "../wording/phrase.ts";
import { type GateReason, gateReason } from "./answer.ts";

/** Of a policy on a feedback evaluator. */
export const feedbackFactsSchema = z.object({
  volunteered: z.boolean(),
  /** Feedback on the version's runs that has no evaluation yet. */
  unattached: z.int(),
  /** Runs whose feedback is owed and not yet due, and when the last of it is. */
  owed: z.int(),
  due_at: z.string().nullable(),
});
export type FeedbackFacts = z.output<typeof feedbackFactsSchema>;

type Policy = { name: string; evaluator: string; feedback?: FeedbackFacts | undefined };

/** Whether the policy can only stop a version. */
export const isOnVolunteered = ({ feedback }: Policy): boolean => feedback?.volunteered === true;

export function onlyVolunteered(policies: readonly Policy[], agent: string, to: string): GateReason {
  const message = phrase("gate.only_volunteered", { agent, to, policies: policies.map(({ name }) => name) });
  return gateReason("no_policy", "inconclusive", message, phrase("remedy.add_evidence"));
}

/** It has a code of its own, since `--wait` waits out `evaluation_pending`, and this may take days. */
export function feedbackPending({ evaluator, feedback }: Policy): GateReason[] {
  if (!feedback?.due_at) return [];
  const message = phrase("gate.feedback_pending", { evaluator, count: feedback.owed, due_at: feedback.due_at });
  return [gateReason("feedback_pending", "inconclusive", message, phrase("remedy.await_feedback"), { evaluator })];
}
