// Apart from the runner, so that users can check their code without Node's own types.

import type { PendingRunTask } from "./api-types.ts";
import type { Run } from "./run.ts";

export type Trial = {
  version: string;
  /** Counts from 1 for each case. */
  trial: number;
  /** For `cost_usd`, `tool_calls` and the execution's other fields. */
  run: Run;
  /** Aborts at the time-out. */
  signal: AbortSignal;
};

/** What it returns is the run's output. In a case of several turns it is called for each, and returns its reply. */
export type ExperimentAgent = (task: PendingRunTask, trial: Trial) => unknown;

export type ExperimentOptions = {
  /** Run only this version. Default: both. */
  version?: string;
  /** Calls of the agent at a time. Default 4. */
  concurrency?: number;
  /** A call that takes longer is a failed run. Default 300,000. */
  runTimeoutMs?: number;
  /** How long to wait for a server that is away, and for the graders. Default 900,000. */
  timeoutMs?: number;
};
