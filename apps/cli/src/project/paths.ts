import { existsSync } from "node:fs";
import { join } from "node:path";
import { Option } from "@commander-js/extra-typings";
import { nonEmpty } from "../terminal/options.ts";

/** What an evaluation's directory holds. */
export const PATHS = {
  charter: "eval-charter.yaml",
  gate: "release-gate.yaml",
  agent: "agent.yaml",
  datasets: "datasets",
  graders: "graders",
  runs: "runs",
} as const;

export function findInProject(directory: string, part: keyof typeof PATHS): string | undefined {
  const path = join(directory, PATHS[part]);
  return existsSync(path) ? path : undefined;
}

export function directoryOption(): Option<"--dir <folder>", undefined, string, string> {
  return new Option("--dir <folder>", "the evaluation's directory").argParser(nonEmpty).default(".");
}
