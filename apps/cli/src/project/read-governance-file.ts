import { governanceFileSchema } from "@crivo/core/governance/governance-file";
import { formatPath, type TextIssue } from "@crivo/core/values/issues";
import { CliError, type PlacedIssue } from "../terminal/cli-error.ts";
import { expandVariables } from "./expand-variables.ts";
import { readSettingsText } from "./read-settings-text.ts";
import { readYaml, type YamlScalar } from "./read-yaml.ts";

export type LoadedGovernance = {
  /** The file as the JSON that the API takes. The server, which may be newer, is the one to validate it. */
  config: unknown;
  place(issue: Partial<TextIssue> & { message: string }): PlacedIssue;
};

export async function readGovernanceFile(file: string): Promise<LoadedGovernance> {
  return parseGovernance(file, await readSettingsText(file), process.env);
}

/** Without `variables`, the providers stay as written, for a reader that calls none and so needs no key. */
export function parseGovernance(file: string, text: string, variables?: NodeJS.ProcessEnv): LoadedGovernance {
  const yaml = readYaml(file, text);
  const place: LoadedGovernance["place"] = ({ field, message }) => ({
    file,
    line: yaml.lineOf(field ?? ""),
    field,
    message,
  });

  // YAML guesses a type from how a value looks. The schema knows, so ask it where the guess was wrong.
  const mismatches = governanceFileSchema.safeParse(yaml.toData(({ value }) => value)).error?.issues ?? [];
  const wantedTypes = new Map(
    mismatches.flatMap((issue) => (issue.code === "invalid_type" ? [[formatPath(issue.path), issue.expected]] : [])),
  );

  const issues: TextIssue[] = [];
  const config = yaml.toData((scalar) => {
    const field = formatPath(scalar.path);
    const wanted = wantedTypes.get(field);
    if (typeof scalar.value !== "string") {
      return scalar.value !== null && (wanted === "string" || isKeptAsWritten(scalar)) ? scalar.written : scalar.value;
    }
    // Only after parsing, so that a variable's content is never read as YAML.
    if (!variables || scalar.path[0] !== "providers") return scalar.value;
    const expanded = expandVariables(scalar.value, variables, (message) => issues.push({ field, message }));
    return wanted === "number" && /^(0|[1-9]\d*)(\.\d+)?$/.test(expanded) ? Number(expanded) : expanded;
  });

  if (issues.length) {
    throw new CliError("missing_variable", `${file} needs variables.`, issues.map(place));
  }
  return { config, place };
}

/** These fields take a number too, but a price must keep every digit, and the tag `1.10` is not `1.1`. */
function isKeptAsWritten({ path, value }: YamlScalar): boolean {
  const isPrice = path[0] === "providers" && path[2] === "prices";
  const isRevision = path[0] === "evaluators" && path[2] === "revision";
  return typeof value === "number" && (isPrice || isRevision || path.at(-2) === "only_metadata");
}
