import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { can } from "@crivo/core/evaluators/kinds";
import { digestOf } from "@crivo/core/values/digest";
import type { GraderEntry } from "./read-graders.ts";

export const digestGrader = (definition: EvaluatorDefinition): string => digestOf(definition).slice(0, 16);

/** A run's `graders_digest`. Pairwise judges grade no single run. */
export function digestGraders(graders: readonly GraderEntry[]): string {
  const grading = graders.filter(({ definition }) => can(definition, "gradeRun"));
  const digests = Object.fromEntries(grading.map(({ name, definition }) => [name, digestGrader(definition)]));
  return digestOf(digests).slice(0, 16);
}
