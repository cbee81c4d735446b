import type { z } from "zod";
import { phraseOf, worded } from "../wording/phrase.ts";
import type { GateReason } from "./answer.ts";
import type { GateFacts } from "./facts.ts";
import { reportRisk, riskReportSchema } from "./risk.ts";

/** The short form of a risk report, for wherever a past decision is listed or quoted. */
export const findingSchema = riskReportSchema.pick({
  policy: true,
  basis: true,
  unchecked: true,
  runs: true,
  low: true,
  high: true,
  at_most: true,
  message: true,
  wording: true,
});
export type Finding = z.output<typeof findingSchema>;

/** What each policy's evidence established. Facts of format 1 hold no bounds, and give none. */
export function findingsOf({ policies, version }: GateFacts): Finding[] {
  return policies.flatMap((policy) => {
    if (!policy.risk) return [];
    // As if pending, which spares the search for a plan.
    const report = reportRisk(policy, policy.risk, version, true);
    return findingSchema.parse({ ...report, ...worded({ message: phraseOf(report, "message") }) });
  });
}

/** Whether the reason's message is this finding's, so that showing both would say it twice. */
export function restates({ code, policy }: GateReason, finding: Pick<Finding, "policy">): boolean {
  return policy === finding.policy && (code === "risk_unproven" || code === "risk_exceeded");
}
