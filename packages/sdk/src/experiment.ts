import type { AsyncLocalStorage } from "node:async_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import type { ExperimentResult, IngestResult, NextTurn, PendingRun, PendingRunTask } from "./api-types.ts";
import { CrivoError } from "./errors.ts";
import type { ExperimentAgent, ExperimentOptions } from "./experiment-types.ts";
import type { Run } from "./run.ts";
import { isObject, readReply, type Transport } from "./transport.ts";
import { runTrial, type TrialSetting } from "./trial.ts";

const REQUEST_TIMEOUT_MS = 60_000;
/** As long as a provider may take over the simulated user's turn. */
const TURN_TIMEOUT_MS = 3_660_000;
/** Small, since a task may be large. */
const PAGE_SIZE = 20;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

type Ask = <Body>(path: string, fits: (body: Record<string, unknown>) => boolean, body?: string) => Promise<Body>;

export async function runExperiment(
  client: { transport: Transport; current: AsyncLocalStorage<Run> },
  id: string,
  agent: ExperimentAgent,
  { version, concurrency = 4, runTimeoutMs = 300_000, timeoutMs = 900_000 }: ExperimentOptions,
): Promise<ExperimentResult> {
  // Every call would crash or time out, and those runs could never be taken back.
  if (typeof agent !== "function" || !(runTimeoutMs > 0) || !(Number.isInteger(concurrency) && concurrency > 0)) {
    throw new CrivoError("bad_usage", "Give a function for the agent, and a concurrency and a runTimeoutMs above 0.");
  }
  const ask = askPatiently(client.transport, `experiments/${encodeURIComponent(id)}`, timeoutMs);
  const setting = { agent, timeoutMs: Math.min(runTimeoutMs, LONGEST_TIMER_MS), current: client.current };
  const pending = walkPendingRuns(ask, version);
  // A failure closes the shared list. The other workers still send the runs that they have begun.
  const work = async (): Promise<void> => {
    for await (const { multi_turn, ...planned } of pending) {
      if (multi_turn) await converse(ask, planned, setting);
      else await sendRun(ask, planned, await runTrial(planned, setting));
    }
  };
  const ends = await Promise.allSettled(Array.from({ length: concurrency }, work));
  for (const end of ends) if (end.status === "rejected") throw end.reason;
  return awaitResult(ask, Date.now() + timeoutMs);
}

/** Every request here is safe to repeat: a run that is sent twice is a duplicate. */
function askPatiently(transport: Transport, base: string, patienceMs: number): Ask {
  return async (path, fits, body) => {
    const retry = { firstDelayMs: 200, times: Infinity, until: Date.now() + patienceMs };
    const timeoutMs = path === "/turns" ? TURN_TIMEOUT_MS : REQUEST_TIMEOUT_MS;
    const request = { path: base + path, body, timeoutMs, retry };
    return readReply(await transport.send({ method: body ? "POST" : "GET", ...request }), fits);
  };
}

async function* walkPendingRuns(ask: Ask, version: string | undefined): AsyncGenerator<PendingRun> {
  const query = new URLSearchParams({ page_size: String(PAGE_SIZE), ...(version !== undefined && { version }) });
  for (;;) {
    const page = await ask<{ data: PendingRun[]; next_cursor: string | null }>(`/pending-runs?${query}`, ({ data }) =>
      Array.isArray(data),
    );
    yield* page.data;
    if (!page.next_cursor) return;
    query.set("cursor", page.next_cursor);
  }
}

async function sendRun(ask: Ask, { version, case_id, trial }: PendingRun, json: string): Promise<void> {
  const { errors } = await ask<IngestResult>(
    "/runs?partial=true",
    (body) => typeof body.accepted === "number" && Array.isArray(body.errors),
    `{"runs":[${json}]}`,
  );
  // In a conflict another runner was first, and its run stands.
  const issue = errors.find(({ code }) => code !== "conflict");
  if (!issue) return;
  const cause = `${issue.field} ${issue.message}`.trim();
  throw new CrivoError("invalid_runs", `Trial ${trial} of "${case_id}" by "${version}" was refused: ${cause}.`);
}

/** The server plays the user, joins the turns and stores the run. */
async function converse(ask: Ask, { task: _, ...planned }: PendingRun, setting: TrialSetting): Promise<void> {
  const fits = (body: Record<string, unknown>): boolean => "state" in body && typeof body.wait_ms === "number";
  for (let body = JSON.stringify(planned); ; ) {
    const { state, task, wait_ms } = await ask<NextTurn>("/turns", fits, body);
    if (state === null) return;
    await sleep(wait_ms);
    body = JSON.stringify({ ...planned, state });
    if (!task) continue;
    // As text, so that its integers keep every digit.
    body = `${body.slice(0, -1)},"reply":${await runTrial({ ...planned, task: task as PendingRunTask }, setting)}}`;
  }
}

/** It waits for the graders, and not for runs that another process is to make. */
async function awaitResult(ask: Ask, until: number): Promise<ExperimentResult> {
  const hasProgress = ({ progress }: Record<string, unknown>): boolean => isObject(progress);
  for (let delayMs = 100; ; delayMs = Math.min(delayMs * 1.5, 2000)) {
    const { id, progress } = await ask<Pick<ExperimentResult, "id" | "progress">>("", hasProgress);
    const waiting = progress.received - progress.graded;
    if (waiting === 0) return ask("/result", (body) => hasProgress(body) && isObject(body.analysis));
    if (Date.now() + delayMs > until) {
      const message = `Experiment ${id} has its runs, and ${waiting} still wait for a grader. Check that a worker runs and the judge answers, and that the scorer of any code evaluator runs.`;
      throw new CrivoError("timeout", message);
    }
    await sleep(delayMs);
  }
}
