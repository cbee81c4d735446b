import { basename, dirname, join, resolve } from "node:path";
import type { Case } from "@crivo/core/datasets/case";
import { NO_SPLIT } from "@crivo/core/datasets/vocabulary";
import { type Analysis, analyze } from "@crivo/core/experiments/analyze";
import { missingRun, type RunResult } from "@crivo/core/experiments/assess-run";
import { findUnmeasured } from "@crivo/core/experiments/coverage";
import { asksForTruth } from "@crivo/core/experiments/release-gate";
import { type Report, reportOn } from "@crivo/core/experiments/report";
import type { PairwiseReport } from "@crivo/core/pairwise/report";
import { mapGroups } from "@crivo/core/statistics/groups";
import { countOf, foldForSearch } from "@crivo/core/values/text";
import { describeGrader } from "@crivo/judges/kinds";
import { resolveOutputFolder } from "../import/output-files.ts";
import { findInProject, PATHS } from "../project/paths.ts";
import { readCases } from "../project/read-cases.ts";
import { describePlace } from "../project/read-files.ts";
import { digestGraders, readDefinitions } from "../project/read-graders.ts";
import { readCharter, readGate } from "../project/read-settings.ts";
import { createRefresher } from "../project/refresh-grades.ts";
import { CliError } from "../terminal/cli-error.ts";
import { printAside, styled } from "../terminal/print.ts";
import type { ComparisonContext } from "./describe-comparison.ts";
import { judgePairs, type PairwiseOptions, readPairwiseJudges } from "./judge-pairs.ts";
import { GRADERS_OF, readSide, SIMULATOR_OF, type Side, type Standard } from "./read-side.ts";

export type FileOptions = {
  cases?: string[];
  gate?: string;
  charter?: string;
  outputFiles?: string;
  score?: string;
  passAt?: number;
};

/** By split, the cases given that no run is of. */
type Unrun = { cases_without_runs: Record<string, number> };

export async function reportFromFiles(
  path: string,
  options: FileOptions,
): Promise<{ name: string; report: Report & Unrun & { warnings: string[] } }> {
  const standard = await readStandard(path, options);
  const { gate } = standard;
  const side = await readSide(path, standard);
  const unrun = findUnrun(standard, side.results);
  const warnings = [...side.warnings, ...describeUnrun(unrun), ...describeLookAlikes(side.results)];
  if (gate) warnings.push("The gate only chose the split that leads. Its verdict needs a baseline: use crivo compare.");
  const report = { ...reportOn(side.results, gate?.split), cases_without_runs: countBySplit(unrun), warnings };
  return { name: side.name, report };
}

export async function compareFromFiles(
  paths: [string, string],
  options: FileOptions & PairwiseOptions,
): Promise<{ analysis: Analysis & Unrun & { pairwise: PairwiseReport[] }; context: ComparisonContext }> {
  const judges = await readPairwiseJudges(options);
  const standard = { ...(await readStandard(paths[1], options)), keepsRuns: judges.length > 0 };
  const { gate } = standard;
  if (asksForTruth(gate)) {
    const why =
      "Files hold no labels to measure a judge by. Register an experiment on a server, or leave the basis out.";
    throw new CliError("invalid_file", `${options.gate} has safety.basis: truth. ${why}`);
  }
  const [baseline, candidate] = [await readSide(paths[0], standard), await readSide(paths[1], standard)];
  refuseUnlikeSides(baseline, candidate);
  const results = [...baseline.results, ...candidate.results];
  const unrun = findUnrun(standard, results);
  // A gate expects a run of every case that was given, so that leaving out the hard ones can't help.
  for (const side of gate ? [baseline, candidate] : []) {
    for (const one of findUnrun(standard, side.results))
      side.results.push(missingRun({ case_id: one.id, trial: 1 }, one));
  }

  const analysis = analyze(baseline, candidate, { gate, preregistered: false });
  const warnings = [
    ...analysis.warnings,
    ...baseline.warnings,
    ...candidate.warnings,
    ...describeUnrun(unrun),
    ...describeLookAlikes(results),
  ];
  const pairwise = await judgePairs(judges, { baseline, candidate }, standard, options);
  const failed = candidate.results.filter(({ status }) => status === "failed");
  const [before, after] = baseline.name === candidate.name ? paths : [baseline.name, candidate.name];
  return {
    analysis: {
      ...analysis,
      pairwise,
      wording: undefined,
      warnings: [...new Set(warnings)],
      cases_without_runs: countBySplit(unrun),
    },
    context: {
      baseline: before,
      candidate: after,
      decision: standard.charter?.decision,
      causes: new Map(failed.map(({ case_id, cause }) => [case_id, cause])),
    },
  };
}

/** Runs that lie in an evaluation's directory are held to its cases and its charter, unless others are given. */
async function readStandard(runs: string, options: FileOptions): Promise<Standard> {
  const isInRuns = (path: string): boolean => basename(dirname(resolve(path))) === PATHS.runs;
  const folder = [runs, dirname(runs)].find(isInRuns);
  const directory = folder && join(folder, "../..");
  const isProject = directory && (findInProject(directory, "charter") ?? findInProject(directory, "agent"));
  const find = (part: "datasets" | "charter"): string | undefined => {
    const path = isProject ? findInProject(directory, part) : undefined;
    if (path) printAside(styled(`Using ${path}.`, "dim"));
    return path;
  };
  const casePaths = options.cases ?? [find("datasets") ?? []].flat();
  const charterFile = options.charter ?? find("charter");
  const charter = charterFile ? await readCharter(charterFile) : undefined;
  const gradersFolder = isProject ? findInProject(directory, "graders") : undefined;
  const definitions = gradersFolder ? await readDefinitions(gradersFolder) : undefined;
  const graders = definitions?.map(({ name, definition }) => describeGrader(name, definition)) ?? [];
  const gate = options.gate ? await readGate(options.gate, charter) : undefined;
  const cases = casePaths.length > 0 ? await readCases(casePaths) : undefined;
  return {
    charter,
    gate,
    cases,
    score: options.score,
    passAt: options.passAt,
    gradersDigest: definitions && digestGraders(definitions),
    refresh: createRefresher(graders),
    unmeasured: cases && findUnmeasured([...cases.values()], graders),
    outputFolder: options.outputFiles && (await resolveOutputFolder(options.outputFiles)),
  };
}

function refuseUnlikeSides(baseline: Side, candidate: Side): void {
  for (const [key, before] of baseline.shared) {
    const after = candidate.shared.get(key);
    if (!after || after.value === before.value) continue;
    const places = `${describePlace(before)} and ${describePlace(after)}`;
    if (key === "dataset_version") {
      const versions = `${before.value} and ${after.value}`;
      throw new CliError(
        "unlike_runs",
        `${places} are runs of different dataset versions, ${versions}. Run both on one.`,
      );
    }
    if (key.startsWith(SIMULATOR_OF)) {
      const remedy = `crivo run --split ${key.slice(SIMULATOR_OF.length)} makes those runs again, for both with the same one.`;
      throw new CliError("unlike_runs", `${places} had different simulators for their users. ${remedy}`);
    }
    if (key.startsWith(GRADERS_OF)) {
      const remedy = `crivo run --split ${key.slice(GRADERS_OF.length)} --reuse grades both again, without calling the agent.`;
      throw new CliError("unlike_runs", `${places} were graded by different graders. ${remedy}`);
    }
  }
}

function findUnrun({ cases }: Standard, results: readonly RunResult[]): Case[] {
  if (!cases) return [];
  const run = new Set(results.map(({ case_id }) => case_id));
  return [...cases.values()].filter(({ id }) => !run.has(id));
}

/** A case whose slice or hard failure is spelled another way would slip past the criterion that names it. */
function describeLookAlikes(results: readonly RunResult[]): string[] {
  const names = new Set(results.flatMap(({ slices, hard_failures }) => [...slices, ...hard_failures]));
  const groups = Map.groupBy(names, (name) => foldForSearch(name).replace(/[\s_-]|\.$/g, ""));
  return [...groups.values()]
    .filter(({ length }) => length > 1)
    .map(
      (alike) => `Counted apart, though they look alike: "${alike.join('", "')}". If they are one, spell them alike.`,
    );
}

function countBySplit(cases: readonly Case[]): Record<string, number> {
  const splits = Map.groupBy(cases, ({ split }) => split ?? NO_SPLIT);
  return mapGroups(splits, ({ length }) => length);
}

function describeUnrun(unrun: readonly Case[]): string[] {
  const counts = Object.entries(countBySplit(unrun)).map(([split, count]) => `${count} in ${split}`);
  return unrun[0]
    ? [`Never run: ${countOf(unrun.length, "case")} (${counts.join(", ")}), such as ${unrun[0].id}.`]
    : [];
}
