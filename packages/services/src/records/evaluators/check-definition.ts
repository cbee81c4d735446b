import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { findDefinitionIssues } from "@crivo/judges/kinds";
import { invalidFields } from "#platform/errors";

/** `prefix` is where the definition stands in the caller's input. */
export function refuseUnusable(definition: EvaluatorDefinition, prefix: string = ""): void {
  const issues = findDefinitionIssues(definition);
  if (issues.length > 0) throw invalidFields(issues.map((issue) => ({ ...issue, field: prefix + issue.field })));
}
