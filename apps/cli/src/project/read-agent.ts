import { resolve } from "node:path";
import { type Charter, charterSchema } from "@crivo/core/experiments/charter";
import { simulatorSettingsSchema } from "@crivo/core/experiments/simulator";
import { digestOf } from "@crivo/core/values/digest";
import { checkAgainst } from "@crivo/core/values/issues";
import { ownValue } from "@crivo/core/values/json";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { CliError } from "../terminal/cli-error.ts";
import { expandVariables } from "./expand-variables.ts";
import { findInProject, PATHS } from "./paths.ts";
import { readSettings } from "./read-settings.ts";
import { digestFile, readSources, type Sources } from "./read-sources.ts";

export const LIMITS = { trials: 100, concurrency: 256, timeout_seconds: 86_400 };

/** Text goes to the shell; a list is the program and its arguments. */
const commandSchema = z.union([z.string().min(1), z.array(z.string()).min(1)]);

const versionSchema = z
  .strictObject({
    command: commandSchema.optional(),
    url: z.url({ protocol: /^https?$/, error: "must be an http or https address" }).optional(),
    headers: z.record(z.string(), z.string()).optional(),
    system_under_test: charterSchema.shape.system_under_test,
  })
  .refine(({ command, url }) => !command !== !url, "needs either command or url");

const agentFileSchema = z.strictObject({
  name: nameSchema.default("agent"),
  trials: z.int().min(1).max(LIMITS.trials).default(3),
  concurrency: z.int().min(1).max(LIMITS.concurrency).default(4),
  timeout_seconds: z.number().positive().max(LIMITS.timeout_seconds).default(300),
  simulator: simulatorSettingsSchema.optional(),
  versions: z.record(nameSchema, versionSchema).default({}),
  /** The command of each code evaluator, by its name. */
  scorers: z.record(nameSchema, commandSchema).default({}),
});
export type AgentFile = z.output<typeof agentFileSchema>;

export type Target = Pick<z.output<typeof versionSchema>, "command" | "url" | "headers">;

export type AgentVersion = Target & {
  agent: string;
  version: string;
  manifest: Charter["system_under_test"];
  /** Of all that is known to make up the version, so that a change under the same name is noticed. */
  digest: string;
};

export async function readAgentFile(directory: string): Promise<AgentFile> {
  const file = findInProject(directory, "agent");
  if (!file) return agentFileSchema.parse({});
  return readSettings(
    file,
    (data) => checkAgainst(agentFileSchema, data),
    ([key, part]) =>
      key === "name" || key === "versions" || key === "scorers" || (key === "simulator" && part !== "parameters"),
  );
}

/** `given` is from the command line, and takes the place of the file's way of calling. */
export function resolveVersion(
  { directory, agent, charter }: { directory: string; agent: AgentFile; charter?: Charter | undefined },
  version: string,
  given: Target = {},
): AgentVersion {
  const entry = ownValue(agent.versions, version);
  const target = given.command || given.url ? given : entry;
  if (!target) {
    const known = Object.keys(agent.versions).join(", ") || "none";
    const message = `${PATHS.agent} has no version "${version}" (it has ${known}). Add it, or give --command or --url.`;
    throw new CliError("bad_usage", message);
  }
  const checked = checkAgainst(versionSchema, { command: target.command, url: target.url });
  if (!checked.ok) throw new CliError("bad_usage", `Version ${version} can't be called.`, checked.issues);

  const { command, url } = checked.value;
  const stamp = (text: string): string => stampFile(directory, text);
  // A charter describes the candidate, so its `system_under_test` applies to every version but the baseline.
  const isCandidate = charter?.baseline && !`-${charter.baseline}`.endsWith(`-${version}`);
  const parts = entry?.system_under_test ?? (isCandidate ? charter.system_under_test : undefined);
  const manifest =
    parts &&
    Object.fromEntries(
      Object.entries(parts).map(([part, value]) => [part, Array.isArray(value) ? value.map(stamp) : stamp(value)]),
    );
  const digest = digestOf({ command: wordsOf(command)?.map(stamp), url, manifest }).slice(0, 16);
  return { agent: agent.name, version, command, url, headers: target.headers, manifest, digest };
}

export function expandHeaders(headers: Record<string, string> = {}): Record<string, string> {
  const expand = (name: string, value: string): string =>
    expandVariables(value, process.env, (message) => {
      throw new CliError("missing_variable", `The header ${name} in ${PATHS.agent}: ${message}.`);
    });
  return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, expand(name, value)]));
}

/** Text that names a file gets a digest of its content: an edited prompt is another prompt. */
function stampFile(directory: string, text: string): string {
  const digest = digestFile(resolve(directory, text));
  return digest ? `${text}@${digest}` : text;
}

function wordsOf(command: Target["command"]): string[] | undefined {
  const words = typeof command === "string" ? (command.match(/"[^"]*"|'[^']*'|\S+/g) ?? []) : command;
  return words?.map((word) => word.replace(/^["']|["']$/g, ""));
}

/** The files that a command may read. Those that a `system_under_test` names belong to its version, and are in its digest. */
export function readVersionSources(directory: string, { versions }: AgentFile, { command }: Target): Sources {
  const parts = Object.values(versions).flatMap(({ system_under_test = {} }) =>
    Object.values(system_under_test).flat(),
  );
  return command
    ? readSources(
        directory,
        wordsOf(command) ?? [],
        parts.filter((part) => digestFile(resolve(directory, part))),
      )
    : {};
}
