import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { findDefinitionFaults } from "@crivo/judges/find-definition-faults";
import { invalidFields } from "#platform/errors";

/** `prefix` is where the definition stands in the caller's input. */
export function refuseUnusable(definition: EvaluatorDefinition, prefix: string = ""): void {
  const faults = findDefinitionFaults(definition);
  if (faults.length > 0) throw invalidFields(faults.map(({ field, message }) => ({ field: prefix + field, message })));
}
