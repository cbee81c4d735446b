import { join } from "node:path";
import { SPLITS, type Split } from "@crivo/core/datasets/vocabulary";
import { can } from "@crivo/core/evaluators/kinds";
import { findPlanIssues, type PlanReview, reviewPlan } from "@crivo/core/experiments/review-plan";
import { needsSimulator } from "@crivo/core/experiments/simulator";
import { countOf } from "@crivo/core/values/text";
import { describeGrader } from "@crivo/judges/kinds";
import { tryLock } from "../machine/process-lock.ts";
import { findInProject, PATHS } from "../project/paths.ts";
import { readVersionSources, resolveVersion } from "../project/read-agent.ts";
import { readGraders } from "../project/read-graders.ts";
import { readProject, readProjectCases } from "../project/read-project.ts";
import { findChanged } from "../project/read-sources.ts";
import { CliError } from "../terminal/cli-error.ts";
import { printAside, styled } from "../terminal/print.ts";
import { findScorer } from "./call-scorer.ts";
import { openAgent } from "./open-agent.ts";
import { openGraders } from "./open-graders.ts";
import { openSimulator } from "./open-simulator.ts";
import { RunFolder } from "./run-folder.ts";
import { checkResumable, type RunPlan, type RunSummary, runVersion } from "./run-version.ts";

export type RunOptions = {
  dir: string;
  split?: Split[];
  holdout?: boolean;
  command?: string;
  url?: string;
  trials?: number;
  concurrency?: number;
  timeout?: number;
  fresh?: boolean;
  reuse?: boolean;
  keepCrashes?: boolean;
};

export async function runLocally(
  names: readonly string[],
  options: RunOptions,
  stop: AbortSignal,
): Promise<{ plan: PlanReview; versions: RunSummary[] }> {
  const project = await readProject(options.dir);
  const { directory, agent, charter, gate } = project;
  const cases = await readProjectCases(directory);
  const gradersFolder = findInProject(directory, "graders");
  const entries = gradersFolder ? await readGraders(gradersFolder) : [];
  const graders = entries
    .filter(({ definition }) => can(definition, "gradeRun"))
    .map((entry) => ({ ...entry, scorer: findScorer(project, entry.name, options.timeout) }));
  if (entries.some(({ definition }) => can(definition, "comparePairs")))
    printAside(`Pairwise judges grade no single run. Afterwards, give crivo compare --pairwise ${gradersFolder}.`);
  const trials = options.trials ?? agent.trials;
  const planned = { graders: entries.map(({ name, definition }) => describeGrader(name, definition)), trials, charter };
  const issues = findPlanIssues({ ...planned, cases, gate, simulator: agent.simulator });
  if (issues.length > 0) throw new CliError("invalid_plan", "This plan can't give an answer. Nothing was run.", issues);

  const asked = [...(options.split ?? SPLITS.filter((split) => split !== "holdout")), options.holdout && "holdout"];
  const splits = SPLITS.filter((split) => asked.includes(split));
  const chosen = cases.filter(({ split }) => splits.includes(split));
  if (chosen.length === 0) {
    throw new CliError("bad_usage", `There are no cases in ${splits.join(", ")}. Holdout runs only with --holdout.`);
  }
  const simulator =
    agent.simulator && cases.some(needsSimulator) ? await openSimulator(agent.simulator, directory) : undefined;
  const runners = (names.length > 0 ? names : Object.keys(agent.versions)).map((name) => {
    if (/[/\\]|^\./.test(name)) throw new CliError("bad_usage", `"${name}" can't name a folder of runs.`);
    const version = resolveVersion(project, name, options);
    const folder = new RunFolder(join(directory, PATHS.runs, name));
    const sources = {
      now: readVersionSources(directory, agent, version),
      changed: findChanged(directory, folder.readSources() ?? {}),
    };
    return { version, folder, sources, agent: openAgent(version, directory, options.timeout ?? agent.timeout_seconds) };
  });
  if (runners.length === 0) throw new CliError("bad_usage", `Name a version, or list some in ${PATHS.agent}.`);

  // The gate's shortfalls matter only when its split is among those run.
  const whole = reviewPlan({ ...planned, cases, gate });
  const isGated = splits.some((split) => split === whole.split);
  const review = isGated ? whole : reviewPlan({ ...planned, cases: chosen });
  const heldOut = cases.filter(({ split }) => split === "holdout").length;
  const holdout = splits.includes("holdout")
    ? "Running holdout, as asked. Tuning the agent on these results spoils it for the next comparison."
    : `Holdout (${countOf(heldOut, "case")}) is left out; add --holdout for the formal comparison.`;
  printAside(
    `${countOf(chosen.length, "case")}, ${countOf(trials, "trial")} each, graded by ${graders.map(({ name }) => name).join(", ") || "their tool lists alone"}.`,
    ...(heldOut > 0 ? [holdout] : []),
    `What ${review.split} can detect: ${review.power}`,
    ...review.warnings.map((warning) => [styled("Note: ", "yellow"), warning]),
  );

  const plan: RunPlan = {
    ...{ cases, splits, trials, charter, stop, simulator, graders: openGraders(graders) },
    concurrency: options.concurrency ?? agent.concurrency,
    fresh: options.fresh ?? false,
    reuse: options.reuse ?? false,
    keepCrashes: options.keepCrashes ?? false,
  };
  for (const runner of runners) await checkResumable(runner, plan);
  const versions: RunSummary[] = [];
  for (const runner of runners) {
    const { path } = runner.folder;
    const lock = await tryLock(join(path, ".lock"));
    if (lock.kind === "busy")
      throw new CliError("busy", `Another crivo run (process ${lock.pid}) is writing to ${path}.`);
    versions.push(await runVersion(runner, plan).finally(lock.release));
  }
  if (versions.every(({ grader_errors, simulator_errors }) => grader_errors + simulator_errors === 0))
    for (const { folder } of runners) for (const split of splits) folder.markFinished(split);
  return { plan: review, versions };
}
