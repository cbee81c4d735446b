import { z } from "zod";
import { countOf } from "../values/text.ts";
import type { GateReason } from "./answer.ts";

/** One evaluator's labels that only one person stands behind. */
export const waitingLabelsSchema = z.object({
  evaluator: z.string(),
  labels: z.int(),
  /** Those of them that speak against this version, where the gate would read them. */
  against: z.int(),
});
export type WaitingLabels = z.output<typeof waitingLabelsSchema>;

const WHERE = "See Approvals, or `crivo approvals list`.";

/** Labels that wait never help a version. Those against it hold it, and the rest are named where they might help. */
export function withWaitingLabels(reasons: GateReason[], waiting: readonly WaitingLabels[] = []): GateReason[] {
  const hinted = reasons.map((reason) => {
    const labels = waiting.reduce((sum, one) => sum + (mayAnswer(one, reason) ? one.labels : 0), 0);
    if (labels === 0) return reason;
    return {
      ...reason,
      remedy: `${reason.remedy} A second person has yet to approve ${countOf(labels, "label")}. ${WHERE}`,
    };
  });
  const holds = waiting
    .filter(({ against }) => against > 0)
    .map(
      ({ evaluator, against }): GateReason => ({
        code: "labels_waiting",
        verdict: "inconclusive",
        message: `A second person has yet to settle ${countOf(against, "label")} on "${evaluator}" against this version.`,
        remedy: `Have them approved or rejected. ${WHERE}`,
        evaluator,
      }),
    );
  return [...hinted, ...holds];
}

function mayAnswer({ evaluator }: WaitingLabels, reason: GateReason): boolean {
  if (reason.alert_id || reason.harm_id || reason.code === "evaluation_pending") return false;
  return reason.evaluator ? reason.evaluator === evaluator : Boolean(reason.experiment_id ?? reason.rollout_id);
}
