import type { Measure } from "@crivo/core/evaluators/measure";
import type { ScoredSubject } from "@crivo/core/policies/find-breaches";

export type ScoredEvaluation = ScoredSubject & {
  id: string;
  agent_id: string;
  agent_version_id: string | null;
  evaluator_id: string;
};

export type FinishedEvaluation = ScoredEvaluation & { evaluator_version_id: string; measures: readonly Measure[] };
