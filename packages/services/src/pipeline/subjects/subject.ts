import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";

/** An evaluator, with the versions that matter to the caller. */
export type Scorer = { id: string; name: string; versions: { id: string; definition: EvaluatorDefinition }[] };

/** A row of `executions`, of any unit. */
export type Subject = {
  id: bigint;
  external_id: string;
  agent_id: string;
  experiment_id: string | null;
  is_erased: boolean;
};
