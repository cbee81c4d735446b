import type { Execution } from "@crivo/core/executions/execution";
import { engine } from "./liquid-engine.ts";
import { variablesOf } from "./render-prompt.ts";

/** The top-level variables that a prompt reads, less those that it sets itself. Its syntax must be sound. */
export function listPromptVariables(prompt: string): string[] {
  return engine.globalVariablesSync(prompt, { partials: false });
}

/** The top-level variables that have a value for this execution. */
export function listExecutionVariables(execution: Execution): string[] {
  return Object.entries(variablesOf(execution)).flatMap(([name, value]) => (value == null ? [] : [name]));
}
