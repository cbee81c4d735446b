import { countOf } from "@crivo/core/values/text";
import { CrivoError } from "@crivo/sdk/internal/errors";
import { z } from "zod";
import type { Client } from "../client/client.ts";
import { getExperiment } from "../client/experiment.ts";
import { PATHS } from "../project/paths.ts";
import { readProject } from "../project/read-project.ts";
import { CliError } from "../terminal/cli-error.ts";
import { printAside } from "../terminal/print.ts";
import { createProgress } from "../terminal/progress.ts";
import { findScorer, type Scorer, type ScorerAnswer } from "./call-scorer.ts";
import type { RunOptions } from "./run-locally.ts";

const LEASE_MARGIN_SECONDS = 30;
const LONGEST_LEASE_SECONDS = 86_400;

const claimSchema = z.object({
  data: z.array(z.object({ evaluation_id: z.string(), execution: z.record(z.string(), z.unknown()) })),
  unanswered: z.int(),
  withheld: z.int(),
  paused: z.boolean(),
});

type Frozen = { name: string; version: number; revision: string; experimentId: string };

/** Answers the server for each code evaluator of the experiment that has a command here. */
export async function scoreExperiment(
  client: Client,
  id: string,
  options: RunOptions,
  stop: AbortSignal,
): Promise<void> {
  const project = await readProject(options.dir);
  const concurrency = options.concurrency ?? project.agent.concurrency;
  for (const { name, version, revision } of (await getExperiment(client, id)).evaluators) {
    if (revision === undefined || version === undefined) continue;
    const scorer = findScorer(project, name, options.timeout);
    if (scorer) await scoreAll(client, { name, version, revision, experimentId: id }, scorer, concurrency, stop);
    else
      printAside(
        `"${name}" waits for your scorer of revision "${revision}" (version ${version}). Start it, or give its command under scorers in ${PATHS.agent}.`,
      );
  }
}

async function scoreAll(
  client: Client,
  frozen: Frozen,
  scorer: Scorer,
  lanes: number,
  stop: AbortSignal,
): Promise<void> {
  const { name, version, revision, experimentId } = frozen;
  const lease_seconds = Math.min(Math.ceil(scorer.timeoutSeconds) + LEASE_MARGIN_SECONDS, LONGEST_LEASE_SECONDS);
  const wanted = { revision, limit: 1, lease_seconds, evaluator_version: version, experiment_id: experimentId };
  const claim = (): Promise<z.output<typeof claimSchema>> =>
    client.post(`evaluators/${encodeURIComponent(name)}/claims`, wanted, claimSchema, { retry: true });
  const report = createProgress();
  let answered = 0;
  let left = { unanswered: 0, withheld: 0, paused: false };

  /** False once nothing is left to claim. */
  async function scoreNext(): Promise<boolean> {
    stop.throwIfAborted();
    const { data, ...rest } = await claim();
    left = rest;
    const [work] = data;
    if (!work) return false;
    const { result, crashed } = await scorer.ask(revision, work.execution, stop);
    // A command that has never answered is probably misconfigured, and its errors would take an editor to retry.
    if (crashed && answered === 0)
      throw new CliError("no_scorer", `The runs are sent, and "${name}" has scored none. ${result.error}`);
    await sendResult(client, work.evaluation_id, result);
    report(`${name}: scored ${countOf(++answered, "run")}...`);
    return true;
  }
  const lane = async (): Promise<void> => {
    while (await scoreNext());
  };
  if (await scoreNext()) {
    const ends = await Promise.allSettled(Array.from({ length: lanes }, lane));
    for (const end of ends) if (end.status === "rejected") throw end.reason;
  }
  // Until now the other lanes' work was among what is left.
  if (answered > 0) await lane();

  const { unanswered, withheld, paused } = left;
  const held = paused ? "it is paused" : "a scorer holds them, or their leases have yet to run out";
  printAside(`"${name}" answered for ${countOf(answered, "run")}.`);
  if (unanswered > 0) printAside(`${unanswered} more wait: ${held}.`);
  if (withheld > 0) printAside(`${withheld} of the holdout wait for a key with the scopes score and holdout.`);
}

/** A result that the server refuses becomes an error. In a conflict another scorer was first. */
async function sendResult(client: Client, id: string, result: ScorerAnswer["result"]): Promise<void> {
  try {
    await client.post(`evaluations/${encodeURIComponent(id)}/result`, result, z.object({}), { retry: true });
  } catch (error) {
    if (!(error instanceof CrivoError)) throw error;
    if (error.status === 409) return;
    if (error.status !== 422 || (result.error && !result.scores)) throw error;
    await sendResult(client, id, { error: `The scorer's result was refused: ${error.message}` });
  }
}
