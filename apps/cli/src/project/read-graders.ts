import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { can } from "@crivo/core/evaluators/kinds";
import { type GovernanceFile, governanceFileSchema, type ProviderEntry } from "@crivo/core/governance/governance-file";
import { modelsOf } from "@crivo/core/panels/members";
import { digestOf } from "@crivo/core/values/digest";
import { checkAgainst, issueAt, type TextIssue } from "@crivo/core/values/issues";
import { isJsonObject } from "@crivo/core/values/json";
import { findDefinitionIssues } from "@crivo/judges/kinds";
import { CliError, type PlacedIssue } from "../terminal/cli-error.ts";
import { listFiles } from "./read-files.ts";
import { type LoadedGovernance, parseGovernance } from "./read-governance-file.ts";
import { readSettingsText } from "./read-settings-text.ts";

/** A judge comes with the provider of each of its models. */
export type GraderEntry = {
  name: string;
  definition: EvaluatorDefinition;
  providers?: ProviderEntry[] | undefined;
};

const refuseGraders = (folder: string, issues: PlacedIssue[]): CliError =>
  new CliError("invalid_file", `The graders in ${folder} can't be used.`, issues);

function definitionOf(entry: GovernanceFile["evaluators"][number]): EvaluatorDefinition {
  const { name: _name, owner: _owner, risk: _risk, sampling: _sampling, ...definition } = entry;
  return definition;
}

type GraderFile = GovernanceFile & Pick<LoadedGovernance, "place">;

/** Without `variables` the providers are left out, so it needs no key. */
async function readGraderFiles(folder: string, variables?: NodeJS.ProcessEnv): Promise<GraderFile[]> {
  const files: GraderFile[] = [];
  for (const file of await listFiles(folder, /\.(ya?ml|json)$/i)) {
    const { config, place } = parseGovernance(file, await readSettingsText(file), variables);
    const wanted = !variables && isJsonObject(config) ? { ...config, providers: [] } : config;
    const checked = checkAgainst(governanceFileSchema, wanted);
    if (!checked.ok) throw refuseGraders(folder, checked.issues.map(place));
    files.push({ ...checked.value, place });
  }
  return files;
}

export async function readDefinitions(folder: string): Promise<GraderEntry[]> {
  const entries = (await readGraderFiles(folder)).flatMap(({ evaluators }) => evaluators);
  return entries.map((entry) => ({ name: entry.name, definition: definitionOf(entry) }));
}

export async function readProviders(folder: string): Promise<ProviderEntry[]> {
  return (await readGraderFiles(folder, process.env)).flatMap(({ providers }) => providers);
}

/** The evaluators of every governance file in the folder. A judge may use another file's provider. */
export async function readGraders(folder: string): Promise<GraderEntry[]> {
  const files = await readGraderFiles(folder, process.env);

  const providers = files.flatMap((file) => file.providers);
  const graders: GraderEntry[] = [];
  const issues: PlacedIssue[] = [];
  for (const { evaluators, place } of files) {
    evaluators.forEach((entry, index) => {
      const { name } = entry;
      const definition = definitionOf(entry);
      const own: TextIssue[] = findDefinitionIssues(definition);
      const named = modelsOf(definition).flatMap(({ provider, field }) => {
        const found = providers.filter((one) => one.name === provider);
        if (found.length !== 1) own.push({ field, message: `must be defined once in ${folder}, under providers` });
        return found;
      });
      if (can(definition, "takeFeedback"))
        own.push(issueAt("kind", "issue.unable", { name, kind: definition.kind, use: "grade" }));
      if (graders.some((one) => one.name === name)) own.push({ field: "name", message: `"${name}" is given twice` });
      issues.push(...own.map(({ field, message }) => place({ field: `evaluators[${index}].${field}`, message })));
      graders.push({ name, definition, providers: named });
    });
  }
  if (issues.length > 0) throw refuseGraders(folder, issues);
  return graders;
}

export const digestGrader = (definition: EvaluatorDefinition): string => digestOf(definition).slice(0, 16);

/** A run's `graders_digest`. Pairwise judges grade no single run. */
export function digestGraders(graders: readonly GraderEntry[]): string {
  const grading = graders.filter(({ definition }) => can(definition, "gradeRun"));
  const digests = Object.fromEntries(grading.map(({ name, definition }) => [name, digestGrader(definition)]));
  return digestOf(digests).slice(0, 16);
}
