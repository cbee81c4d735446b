import { z } from "zod";
import type { Client } from "../client/client.ts";
import { getExperiment, pathOf } from "../client/experiment.ts";
import { resolveVersion } from "../project/read-agent.ts";
import { readProject } from "../project/read-project.ts";
import { CliError } from "../terminal/cli-error.ts";
import { printAside } from "../terminal/print.ts";
import { makeRuns } from "./make-runs.ts";
import { openAgent } from "./open-agent.ts";
import { playOnServer } from "./play-on-server.ts";
import type { RunOptions } from "./run-locally.ts";

const pendingSchema = z.object({
  version: z.string(),
  case_id: z.string(),
  trial: z.int(),
  task: z.record(z.string(), z.unknown()),
  multi_turn: z.boolean().optional(),
});
const pageSchema = z.object({ data: z.array(pendingSchema), next_cursor: z.string().nullable() });
const receiptSchema = z
  .object({ accepted: z.int(), duplicates: z.int() })
  .refine(({ accepted, duplicates }) => accepted + duplicates === 1, "it does not account for the run sent");

type Sent = Record<"made" | "left" | "simulator_errors", number> & {
  experiment_id: string;
  simulator_error: string | null;
};

/** The server knows what is left and does the grading, so nothing is kept here, and any machine can go on. */
export async function runExperiment(
  client: Client,
  id: string,
  names: readonly string[],
  options: RunOptions,
  stop: AbortSignal,
): Promise<Sent> {
  const project = await readProject(options.dir);
  const { baseline, candidate, splits, review, progress } = await getExperiment(client, id);
  const stranger = names.find((name) => name !== baseline && name !== candidate);
  if (stranger)
    throw new CliError("bad_usage", `The experiment compares ${baseline} and ${candidate}, not ${stranger}.`);
  const timeout = options.timeout ?? project.agent.timeout_seconds;
  const agents = new Map(
    (names.length > 0 ? names : [baseline, candidate]).map((name) => [
      name,
      openAgent(resolveVersion(project, name, options), options.dir, timeout),
    ]),
  );

  const pending = await listPending(client, id);
  const jobs = pending.flatMap(({ task, multi_turn, ...planned }) => {
    const agent = agents.get(planned.version);
    if (!agent) return [];
    const played = multi_turn ? playOnServer(client, id, planned, agent) : undefined;
    return [{ ...planned, agent: played?.agent ?? agent, played, task: { ...task, trial: planned.trial } }];
  });
  const failures: string[] = [];
  printAside(`Running ${splits.join(", ")}, as registered.`, `What ${review.split} can detect: ${review.power}`);
  await makeRuns({
    jobs,
    stop,
    concurrency: options.concurrency ?? project.agent.concurrency,
    isKnownToStart: (name) =>
      options.keepCrashes || pending.filter(({ version }) => version === name).length < progress.planned / 2,
    async keep({ version, case_id, trial, played }, run) {
      if (played) {
        const error = await played.finish();
        if (error !== null) failures.push(error);
        return;
      }
      const body = { runs: [{ ...run, version, case_id, trial }] };
      await client.post(`${pathOf(id)}/runs`, body, receiptSchema, { retry: true });
    },
  });
  const failed = { simulator_errors: failures.length, simulator_error: failures[0] ?? null };
  return { experiment_id: id, made: jobs.length, left: pending.length - jobs.length, ...failed };
}

export async function listPending(client: Client, id: string): Promise<z.output<typeof pendingSchema>[]> {
  const pending = [];
  const query = new URLSearchParams();
  for (;;) {
    const path = `${pathOf(id)}/pending-runs?${query}`;
    const { data, next_cursor } = await client.get(path, pageSchema, { retry: true });
    pending.push(...data);
    if (next_cursor === null) return pending;
    query.set("cursor", next_cursor);
  }
}
