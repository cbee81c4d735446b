import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { findRuleIssues } from "@crivo/core/rules/grade";
import type { Issue } from "@crivo/core/values/issues";
import { checkPairPrompt } from "./pairwise/check-pair-prompt.ts";
import { checkPrompt } from "./prompts/check-prompt.ts";

/** What only compiling shows: a prompt, pattern or schema that can't be used. */
export function findDefinitionIssues(definition: EvaluatorDefinition): Issue[] {
  if (definition.kind === "rule") return findRuleIssues(definition.rules);
  const message =
    checkPrompt(definition.prompt) ?? (definition.kind === "pairwise" && checkPairPrompt(definition.prompt));
  return message ? [{ field: "prompt", message }] : [];
}
