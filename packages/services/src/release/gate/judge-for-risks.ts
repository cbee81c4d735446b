import type { PolicyFacts } from "@crivo/core/gate/facts";
import type { RiskReport } from "@crivo/core/gate/risk";
import type { Sweep } from "#generated/client";
import type { Services } from "#platform/use-cases/context";
import type { EvidenceQuestion } from "#release/facts/read-evidence";
import { backfillForGate } from "./backfill-for-gate.ts";

/** A round adds a third to the sample, so that little is judged past the point at which the bounds decide. */
const GROWTH = 1 / 3;
const LEAST_RUNS = 30;

/**
 * One round of the judging that risk policies plan. True if the sweep is to look again, since judgments are on their
 * way. A sweep that is too old to set a cutoff takes no more, since nobody waits for its result.
 */
export async function judgeForRisks(
  services: Services,
  sweep: Sweep,
  policies: { facts: PolicyFacts; question: EvidenceQuestion; report: RiskReport | undefined }[],
  signal?: AbortSignal,
): Promise<boolean> {
  for (const { facts, question, report } of policies) {
    if (!question.cutoff || !report || report.at_most === null) continue;
    if (facts.awaiting_judgment > 0) return true;
    const step = report.plan.find(({ action }) => action === "judge");
    if (!step) continue;
    const count = Math.min(step.runs, Math.max(LEAST_RUNS, Math.ceil((report.runs - report.unknown) * GROWTH)));
    const taken = await backfillForGate(services, sweep, question, { kind: "more", count, forBounds: true }, signal);
    await services.db.sweep.update({ where: { id: sweep.id }, data: { topped_up: { increment: taken } } });
    // The next policy may share these runs, so it plans again first.
    if (taken > 0) return true;
  }
  return false;
}
