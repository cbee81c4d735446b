import type { Score, Scores } from "@crivo/core/evaluators/measure";
import { ACTIONS } from "@crivo/core/policies/policy";

/** The gravest breach first, so that a row with room for only a few scores shows the one that a policy fired on. */
export function orderScores(scores: Scores, actions: Record<string, string>): [string, Score | null][] {
  const severityOf = (measure: string): number => (ACTIONS as readonly unknown[]).indexOf(actions[measure]);
  return Object.entries(scores).sort(([a], [b]) => severityOf(b) - severityOf(a));
}
