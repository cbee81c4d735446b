import { join } from "node:path";
import { type Case, caseForTrial, digestOfCase, type PlannedRun, planRuns, taskOf } from "@crivo/core/datasets/case";
import { scriptOf } from "@crivo/core/datasets/script";
import type { Split } from "@crivo/core/datasets/vocabulary";
import { isInterrupted, multiTurnOf } from "@crivo/core/executions/multi-turn";
import { assessRun } from "@crivo/core/experiments/assess-run";
import type { Charter } from "@crivo/core/experiments/charter";
import type { Run } from "@crivo/core/experiments/run";
import { inLanes } from "@crivo/core/values/in-lanes";
import { countOf } from "@crivo/core/values/text";
import type { AgentVersion } from "../project/read-agent.ts";
import type { SplitCase } from "../project/read-project.ts";
import type { Sources } from "../project/read-sources.ts";
import { CliError } from "../terminal/cli-error.ts";
import { printAside } from "../terminal/print.ts";
import { createProgress } from "../terminal/progress.ts";
import { makeRuns } from "./make-runs.ts";
import type { Agent, Attempt } from "./open-agent.ts";
import { type Graders, judgmentsOf } from "./open-graders.ts";
import type { OpenSimulator } from "./open-simulator.ts";
import { playCase } from "./play-case.ts";
import { type RunFolder, SUPERSEDED } from "./run-folder.ts";

export type RunPlan = {
  /** All of the dataset's, whichever splits are run. */
  cases: readonly SplitCase[];
  splits: readonly Split[];
  trials: number;
  graders: Graders;
  simulator: OpenSimulator | undefined;
  charter: Charter | undefined;
  concurrency: number;
  fresh: boolean;
  /** The user says that the agent is the one that made the runs so far. */
  reuse: boolean;
  keepCrashes: boolean;
  stop: AbortSignal;
};

export type Runner = {
  version: AgentVersion;
  agent: Agent;
  folder: RunFolder;
  /** The files that the agent may read, as they are now, and those that have changed since the earlier runs. */
  sources: { now: Sources; changed: string[] };
};

type Counts = "made" | "kept" | "graded_again" | "superseded" | "passed" | "failed" | "unjudged" | "grader_errors";
export type RunSummary = Record<Counts | "continued" | "simulator_errors", number> &
  Record<"grader_error" | "simulator_error", string | null> & { version: string; folder: string };

const keyOf = ({ case_id, trial }: Pick<Run, "case_id" | "trial">): string => `${trial} ${case_id}`;

/** A new deployment behind a URL can't be seen, so its runs serve only to finish the command that made them. */
function mayBeRedeployed({ version, folder }: Runner, plan: RunPlan, split: Split): boolean {
  const isPinned = plan.reuse || version.manifest?.build_digest !== undefined;
  return version.url !== undefined && !isPinned && plan.splits.includes(split) && !folder.isUnfinished(split);
}

/** Refuses, before anything is called or changed, to add to runs that are not of this agent and this plan. */
export async function checkResumable(runner: Runner, plan: RunPlan): Promise<void> {
  const { version, folder, sources } = runner;
  const fresh = `--fresh to set them aside in ${join(folder.path, SUPERSEDED)}`;
  const doubt = (cause: string): CliError =>
    new CliError(
      "agent_changed",
      `${cause} If version ${version.version} is not what it was, use ${fresh}; if it is, use --reuse.`,
    );
  for (const split of plan.fresh ? [] : folder.splits()) {
    const isInDoubt = mayBeRedeployed(runner, plan, split);
    for await (const run of folder.read(split)) {
      if (run.agent_digest !== version.digest) {
        const message = `Version ${version.version} has changed since the runs in ${folder.path} were made: its command, its URL, its system_under_test or a file that these name.`;
        // Versions often share a script. After an edit for the candidate, --fresh would remake the baseline from it.
        const remedy = `If the change is for another version, run only that one: compare reads these runs as they are. Otherwise give it a new name, or use ${fresh}.`;
        throw new CliError("agent_changed", `${message} ${remedy}`);
      }
      if (sources.changed[0] && !plan.reuse)
        throw doubt(`${sources.changed[0]} has changed since the runs in ${folder.path} were made.`);
      // Whoever changes a grader expects no new calls, and by now the URL may serve another version.
      if (isInDoubt && !plan.graders.haveGraded(run))
        throw doubt(
          `The runs in ${folder.path} are to be graded again, and a new deployment behind their URL can't be seen.`,
        );
      if (!isInDoubt && plan.splits.includes(split) && !run.variant && (run.trial ?? 1) > plan.trials) {
        const message = `The runs in ${folder.path} have more than ${countOf(plan.trials, "trial")}.`;
        throw new CliError("bad_usage", `${message} Ask for as many with --trials, or use ${fresh}.`);
      }
    }
  }
}

/** Brings the folder up to the plan: keeps what still stands, grades again what needs it, and makes the rest. */
export async function runVersion(runner: Runner, plan: RunPlan): Promise<RunSummary> {
  const { version, agent, folder, sources } = runner;
  const { graders, stop, concurrency } = plan;
  const wanted = plan.cases.filter(({ split }) => plan.splits.includes(split));
  const jobs = new Map(wanted.flatMap((one) => planJobs(one, plan)).map((job) => [keyOf(job.planned), job]));
  const ids = new Set(plan.cases.map(({ id }) => id));
  const summary: RunSummary = {
    ...{ version: version.version, folder: folder.path, made: 0, kept: 0, graded_again: 0, superseded: 0 },
    ...{ passed: 0, failed: 0, unjudged: 0, grader_errors: 0, grader_error: null },
    ...{ continued: 0, simulator_errors: 0, simulator_error: null },
  };
  // One that has failed by then is final, or a second grading could undo its hard failure.
  const mayGoOn = (run: Run, { given }: Job): boolean =>
    isInterrupted(run) && assessRun(run, given, { charter: plan.charter }).status !== "failed";
  const complete = (job: Job, made: Attempt["run"]): Promise<Run> => {
    const run: Run = {
      ...job.planned,
      agent: version.agent,
      version: version.version,
      ...made,
      ...job.labels,
      agent_digest: version.digest,
      system_under_test: version.manifest,
    } as Run;
    return graders.grade(run, job.given, stop);
  };
  const goOn = async (run: Run, job: Job): Promise<Run> => {
    try {
      const attempt = await playCase(agent, job.given, plan.simulator, run)(job.task, stop);
      summary.continued++;
      return await complete(job, attempt.run);
    } catch (error) {
      if (stop.aborted) return run;
      throw error;
    }
  };
  const count = (run: Run, job: Job): void => {
    const { given } = job;
    if (mayGoOn(run, job)) {
      summary.simulator_errors++;
      summary.simulator_error ??= multiTurnOf(run)?.error ?? null;
    }
    summary[assessRun(run, given, { charter: plan.charter }).status]++;
    for (const { evaluator, error } of judgmentsOf(run).filter((judgment) => judgment.error)) {
      summary.grader_errors++;
      summary.grader_error ??= `${evaluator}: ${error}`;
    }
  };

  const report = createProgress();
  const splitOf = new Map(wanted.map(({ id, split }) => [id, split]));
  const hasSameSources = plan.reuse || sources.changed.length === 0;
  let keptElsewhere = 0;
  for (const split of folder.splits()) {
    const startsAgain = plan.fresh || mayBeRedeployed(runner, plan, split);
    await folder.rewrite(split, (write) =>
      inLanes(folder.read(split), concurrency, async (run) => {
        const isSameAgent = hasSameSources && run.agent_digest === version.digest;
        const isElsewhere = !plan.splits.includes(split) && ids.has(run.case_id) && !splitOf.has(run.case_id);
        if (isSameAgent && isElsewhere) {
          keptElsewhere++;
          return write(run);
        }
        const job = jobs.get(keyOf(run));
        const isSameUser = job?.labels.simulator_digest === run.simulator_digest;
        const stands = job?.split === split && job.labels.case_digest === run.case_digest && isSameUser;
        if (startsAgain || !isSameAgent || !stands || job.planned.variant !== run.variant) {
          summary.superseded++;
          return folder.setAside(split, run);
        }
        jobs.delete(keyOf(run));
        const graded = stop.aborted ? run : await graders.grade(run, job.given, stop);
        const whole = mayGoOn(graded, job) ? await goOn(graded, job) : graded;
        write({ ...whole, ...job.labels });
        count(whole, job);
        summary.kept++;
        if (graded !== run) report(`${version.version}: graded ${countOf(++summary.graded_again, "run")} again...`);
      }),
    );
  }
  // New files may have been written by the agent. They are added only when an edit may have started to use them.
  const keepsRuns = keptElsewhere + summary.kept > 0;
  if (!keepsRuns || sources.changed.length > 0 || !folder.readSources()) folder.writeSources(sources.now);
  for (const split of plan.splits) folder.markUnfinished(split);
  printAside(...[...folder.tornFiles].map((file) => `The last line of ${file} was half-written, and is run again.`));
  stop.throwIfAborted();

  await makeRuns({
    jobs: [...jobs.values()].map((job) => ({
      ...job,
      version: version.version,
      agent: playCase(agent, job.given, plan.simulator),
    })),
    concurrency,
    isKnownToStart: () => plan.keepCrashes || summary.kept > 0,
    stop,
    async keep(job, made) {
      const graded = await complete(job, made);
      folder.append(job.split, graded);
      count(graded, job);
      summary.made++;
    },
  });
  stop.throwIfAborted();
  return summary;
}

type Job = {
  planned: PlannedRun;
  split: Split;
  /** What a run records of its case and its charter. */
  labels: Pick<Run, "split" | "slices" | "severity" | "case_digest" | "charter_constraints"> & {
    planned_runs: number;
    simulator_digest?: string;
  };
  given: Case;
  task: Record<string, unknown>;
};

function planJobs(one: SplitCase, { trials, charter, simulator }: RunPlan): Job[] {
  const runs = planRuns(one, trials);
  const { split, slices, severity } = one;
  const labels = {
    split,
    slices,
    severity,
    case_digest: digestOfCase(one),
    planned_runs: runs.length,
    charter_constraints: charter?.constraints,
  };
  return runs.map((planned) => {
    const given = caseForTrial(one, planned.trial, trials);
    const user = scriptOf(given)?.user && { simulator_digest: simulator?.digest };
    return { planned, split, labels: { ...labels, ...user }, given, task: { ...taskOf(given), trial: planned.trial } };
  });
}
