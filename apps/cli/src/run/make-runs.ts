import { inLanes } from "@crivo/core/values/in-lanes";
import { countOf } from "@crivo/core/values/text";
import { CliError } from "../terminal/cli-error.ts";
import { createProgress } from "../terminal/progress.ts";
import type { Agent, Attempt } from "./open-agent.ts";

const CRASHES_BEFORE_STOPPING = 10;

type Task = { version: string; agent: Agent; task: Record<string, unknown> };

export type Work<Job> = {
  jobs: readonly Job[];
  concurrency: number;
  stop: AbortSignal;
  /** Whether crashes count from the first, because the version has answered before or the user said so. */
  isKnownToStart(version: string): boolean;
  keep(job: Job, run: Attempt["run"]): Promise<void>;
};

/** An agent that only ever crashes is probably misconfigured, so its crashes are recorded only once it has answered. */
export async function makeRuns<Job extends Task>({
  jobs,
  concurrency,
  stop,
  isKnownToStart,
  keep,
}: Work<Job>): Promise<void> {
  const report = createProgress();
  const byVersion = Map.groupBy(jobs, ({ version }) => version);
  const unproven = new Map<string, [Job, Attempt][]>();
  for (const version of byVersion.keys()) if (!isKnownToStart(version)) unproven.set(version, []);
  let made = 0;

  await inLanes(jobs.values(), concurrency, async (job, failed) => {
    const { version } = job;
    const attempt = await job.agent(job.task, AbortSignal.any([stop, failed]));
    const held = unproven.get(version) ?? [];
    held.push([job, attempt]);
    if (!attempt.crash) unproven.delete(version);
    if (!unproven.has(version)) {
      for (const [one, { run }] of held) await keep(one, run);
    } else if (held.length >= Math.min(CRASHES_BEFORE_STOPPING, byVersion.get(version)?.length ?? 0)) {
      const state = `Version ${version} crashed on ${countOf(held.length, "call")} and answered none, so none was kept`;
      throw new CliError("no_agent", `${state} (--keep-crashes counts them as failed runs). Last, ${attempt.crash}`);
    }
    report(`${[...byVersion.keys()].join(" and ")}: ${++made} of ${countOf(jobs.length, "run")}...`);
  });
}
