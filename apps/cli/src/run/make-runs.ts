import { countOf } from "@crivo/core/values/text";
import { CliError } from "../terminal/cli-error.ts";
import { createProgress } from "../terminal/progress.ts";
import { inLanes } from "./in-lanes.ts";
import type { Agent, Attempt } from "./open-agent.ts";

const CRASHES_BEFORE_STOPPING = 10;

export type Work<Job> = {
  version: string;
  agent: Agent;
  jobs: readonly Job[];
  concurrency: number;
  /** Whether crashes count from the first, because the agent has answered before or the user said so. */
  isKnownToStart: boolean;
  stop: AbortSignal;
  keep(job: Job, run: Attempt["run"]): Promise<void>;
};

/** An agent that does nothing but crash is misconfigured, not bad, so its crashes are kept only once it has answered. */
export async function makeRuns<Job extends { task: Record<string, unknown> }>(work: Work<Job>): Promise<void> {
  const { version, agent, jobs, stop, keep } = work;
  const report = createProgress();
  const held: [Job, Attempt][] = [];
  let [hasStarted, made] = [work.isKnownToStart, 0];

  await inLanes(jobs.values(), work.concurrency, async (job, failed) => {
    const attempt = await agent(job.task, AbortSignal.any([stop, failed]));
    held.push([job, attempt]);
    hasStarted ||= !attempt.crash;
    if (!hasStarted && held.length >= Math.min(CRASHES_BEFORE_STOPPING, jobs.length)) {
      const state = `Version ${version} crashed on ${countOf(held.length, "call")} and answered none, so none was kept`;
      throw new CliError("no_agent", `${state} (--keep-crashes counts them as failed runs). Last, ${attempt.crash}`);
    }
    for (const [one, { run }] of hasStarted ? held.splice(0) : []) await keep(one, run);
    report(`${version}: ${++made} of ${countOf(jobs.length, "run")}...`);
  });
}
