import type { Metrics } from "#platform/telemetry/metrics";
import type { Judgment } from "./judge-once.ts";

/** Every call counts. An evaluation counts only where this worker's result was the one that stood. */
export function countJudgments(metrics: Metrics, made: Judgment[], committed: Judgment[]): void {
  for (const { attempt } of made) {
    if (attempt)
      metrics.judgeCallSeconds.observe({ outcome: attempt.call.outcome.kind }, attempt.call.latencyMs / 1000);
  }
  for (const { next } of committed) {
    if (next.kind === "again") continue;
    const hasScore = next.kind === "judged" && Object.values(next.verdict.scores).some((score) => score !== null);
    metrics.judgments.inc({ status: next.kind === "error" ? "error" : hasScore ? "scored" : "abstained" });
  }
}
