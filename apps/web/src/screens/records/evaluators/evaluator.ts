import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { type Capability, can } from "@crivo/core/evaluators/kinds";
import type { Evaluator } from "@/client/resources";

export function liveDefinitionOf({ current_version, draft_version }: Evaluator): EvaluatorDefinition | undefined {
  return (current_version ?? draft_version)?.definition;
}

export const evaluatorCan = (evaluator: Evaluator, wanted: Capability): boolean =>
  can(liveDefinitionOf(evaluator), wanted);
