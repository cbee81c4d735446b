import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { findRuleFaults } from "@crivo/core/rules/grade";
import type { Fault } from "@crivo/core/values/faults";
import { checkPairPrompt } from "./pairwise/check-pair-prompt.ts";
import { checkPrompt } from "./prompts/check-prompt.ts";

/** What only compiling shows: a prompt, pattern or schema that can't be used. */
export function findDefinitionFaults(definition: EvaluatorDefinition): Fault[] {
  if (definition.kind === "rule") return findRuleFaults(definition.rules);
  const message =
    checkPrompt(definition.prompt) ?? (definition.kind === "pairwise" && checkPairPrompt(definition.prompt));
  return message ? [{ field: "prompt", message }] : [];
}
