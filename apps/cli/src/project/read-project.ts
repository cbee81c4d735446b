import { join } from "node:path";
import type { Case } from "@crivo/core/datasets/case";
import type { Split } from "@crivo/core/datasets/vocabulary";
import type { Charter } from "@crivo/core/experiments/charter";
import type { ReleaseGate } from "@crivo/core/experiments/release-gate";
import { CliError } from "../terminal/cli-error.ts";
import { findInProject, PATHS } from "./paths.ts";
import { type AgentFile, readAgentFile } from "./read-agent.ts";
import { readCases } from "./read-cases.ts";
import { readCharter, readGate } from "./read-settings.ts";

export type SplitCase = Case & { split: Split };

export type Project = {
  directory: string;
  agent: AgentFile;
  charter?: Charter | undefined;
  gate?: ReleaseGate | undefined;
};

export async function readProject(directory: string): Promise<Project> {
  const [charterFile, gateFile] = [findInProject(directory, "charter"), findInProject(directory, "gate")];
  const charter = charterFile ? await readCharter(charterFile) : undefined;
  const gate = gateFile ? await readGate(gateFile, charter) : undefined;
  return { directory, agent: await readAgentFile(directory), charter, gate };
}

/** A case that neither names its split nor is in a split's file is for development. */
export async function readProjectCases(directory: string): Promise<SplitCase[]> {
  const folder = findInProject(directory, "datasets");
  if (!folder) {
    const message = `There is no folder ${join(directory, PATHS.datasets)}. Start with crivo init, or give --dir.`;
    throw new CliError("bad_usage", message);
  }
  return [...(await readCases([folder])).values()].map((one) => ({ ...one, split: one.split ?? "dev" }));
}
