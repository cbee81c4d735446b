import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { can } from "@crivo/core/evaluators/kinds";
import { governanceFileSchema } from "@crivo/core/governance/governance-file";
import { digestOf } from "@crivo/core/values/digest";
import { checkAgainst } from "@crivo/core/values/issues";
import { isJsonObject } from "@crivo/core/values/json";
import { parseGovernance } from "./read-governance-file.ts";
import { definitionOf, listGraderFiles, refuseGraders } from "./read-graders.ts";
import { readSettingsText } from "./read-settings-text.ts";

type Named = { name: string; definition: EvaluatorDefinition };

export const digestGrader = (definition: EvaluatorDefinition): string => digestOf(definition).slice(0, 16);

/** A run's `graders_digest`. Pairwise judges grade no single run. */
export function digestGraders(graders: readonly Named[]): string {
  const grading = graders.filter(({ definition }) => can(definition, "gradeRun"));
  const digests = Object.fromEntries(grading.map(({ name, definition }) => [name, digestGrader(definition)]));
  return digestOf(digests).slice(0, 16);
}

/** Reads only the evaluators, so it needs no provider's key. */
export async function readDefinitions(folder: string): Promise<Named[]> {
  const graders: Named[] = [];
  for (const file of await listGraderFiles(folder)) {
    const { config, place } = parseGovernance(file, await readSettingsText(file));
    const checked = checkAgainst(governanceFileSchema, isJsonObject(config) ? { ...config, providers: [] } : config);
    if (!checked.ok) throw refuseGraders(folder, checked.issues.map(place));
    graders.push(...checked.value.evaluators.map((entry) => ({ name: entry.name, definition: definitionOf(entry) })));
  }
  return graders;
}
