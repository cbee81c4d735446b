import { createReadStream } from "node:fs";
import { decodeText, UnreadableFileError } from "@crivo/core/files/decode-text";
import { governanceFileSchema } from "@crivo/core/governance/governance-file";
import { type Fault, formatPath } from "@crivo/core/values/faults";
import { CliError, describeFileError, type PlacedFault } from "../terminal/cli-error.ts";
import { readYaml, type YamlScalar } from "./read-yaml.ts";

const MAX_FILE_CHARS = 4 * 2 ** 20;

export type LoadedGovernance = {
  /** The file as the JSON that the API takes. The server, which may be newer, is the one to validate it. */
  config: unknown;
  place(fault: Partial<Fault> & { message: string }): PlacedFault;
};

export async function readGovernanceFile(file: string): Promise<LoadedGovernance> {
  return parseGovernance(file, await readSettingsText(file), process.env);
}

export async function readSettingsText(file: string): Promise<string> {
  let text = "";
  try {
    for await (const chunk of decodeText(file === "-" ? process.stdin : createReadStream(file))) {
      text += chunk;
      if (text.length > MAX_FILE_CHARS) throw new UnreadableFileError("is larger than the limit of 4 MiB");
    }
  } catch (error) {
    const fault =
      error instanceof UnreadableFileError
        ? { file, line: error.line, message: error.message }
        : { file, message: describeFileError(error) };
    throw new CliError("invalid_file", `${file} can't be read.`, [fault]);
  }
  return text;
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
  const issues = governanceFileSchema.safeParse(yaml.toData(({ value }) => value)).error?.issues ?? [];
  const wantedTypes = new Map(
    issues.flatMap((issue) => (issue.code === "invalid_type" ? [[formatPath(issue.path), issue.expected]] : [])),
  );

  const faults: Fault[] = [];
  const config = yaml.toData((scalar) => {
    const field = formatPath(scalar.path);
    const wanted = wantedTypes.get(field);
    if (typeof scalar.value !== "string") {
      return scalar.value !== null && (wanted === "string" || isKeptAsWritten(scalar)) ? scalar.written : scalar.value;
    }
    // Only after parsing, so that a variable's content is never read as YAML.
    if (!variables || scalar.path[0] !== "providers") return scalar.value;
    const expanded = expandVariables(scalar.value, variables, (message) => faults.push({ field, message }));
    return wanted === "number" && /^(0|[1-9]\d*)(\.\d+)?$/.test(expanded) ? Number(expanded) : expanded;
  });

  if (faults.length) {
    throw new CliError("missing_variable", `${file} needs variables.`, faults.map(place));
  }
  return { config, place };
}

/** These fields take a number too, but a price must keep every digit, and the tag `1.10` is not `1.1`. */
function isKeptAsWritten({ path, value }: YamlScalar): boolean {
  const isPrice = path[0] === "providers" && path[2] === "prices";
  return typeof value === "number" && (isPrice || path.at(-2) === "only_metadata");
}

export function expandVariables(text: string, variables: NodeJS.ProcessEnv, refuse: (message: string) => void): string {
  return text.replace(/\$\$\{|\$\{(?:([A-Za-z_]\w*)\})?/g, (match, name: string | undefined) => {
    if (match === "$${") return "${";
    const value = name && Object.hasOwn(variables, name) ? variables[name] : undefined;
    // CI gives a missing secret as an empty variable, and an empty key would replace the stored one.
    if (value?.trim()) return value;
    if (!name) refuse(`write a variable as \${NAME}, with letters, digits and _ only`);
    else refuse(`the environment variable ${name} is ${value === undefined ? "not set" : "empty"}`);
    return match;
  });
}
