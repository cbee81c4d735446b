import { z } from "zod";
import { phrase, phraseOf, sentences, worded } from "../wording/phrase.ts";
import { type GateReason, gateReason } from "./answer.ts";

/** One evaluator's labels that still need a second person's approval. */
export const waitingLabelsSchema = z.object({
  evaluator: z.string(),
  labels: z.int(),
  /** Those that the gate would count against this version once they are approved. */
  against: z.int(),
});
export type WaitingLabels = z.output<typeof waitingLabelsSchema>;

/** Labels that wait for a second person never help a version. Bad ones hold the gate, and the others are mentioned in remedies. */
export function withWaitingLabels(reasons: GateReason[], waiting: readonly WaitingLabels[] = []): GateReason[] {
  const hinted = reasons.map((reason) => {
    const labels = waiting.reduce((sum, one) => sum + (mayAnswer(one, reason) ? one.labels : 0), 0);
    if (labels === 0) return reason;
    const remedy = sentences(phraseOf(reason, "remedy"), phrase("remedy.labels_may_help", { labels }));
    return { ...reason, ...worded({ message: phraseOf(reason, "message"), remedy }) };
  });
  const holds = waiting
    .filter(({ against }) => against > 0)
    .map(({ evaluator, against }) => {
      const message = phrase("gate.labels_waiting", { evaluator, labels: against });
      return gateReason("labels_waiting", "inconclusive", message, phrase("remedy.settle_labels"), { evaluator });
    });
  return [...hinted, ...holds];
}

function mayAnswer({ evaluator }: WaitingLabels, reason: GateReason): boolean {
  if (reason.alert_id || reason.harm_id || reason.code === "evaluation_pending") return false;
  return reason.evaluator ? reason.evaluator === evaluator : Boolean(reason.experiment_id ?? reason.rollout_id);
}
