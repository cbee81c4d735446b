import { setTimeout as sleep } from "node:timers/promises";
import type { ClaimedWork, ClaimedWorkData } from "./api-types.ts";
import { CrivoError } from "./errors.ts";
import { type Answer, answerCommand, failedWith, type Scorer, scoreOnce } from "./score-once.ts";
import { isTransient, type Reply, readReply, type Transport, toFailure } from "./transport.ts";

export type ScorerOptions = {
  /** That of this code. It must be the evaluator's. */
  revision: string;
  /** Calls at a time. Default 4; a function that is not async gets one. */
  concurrency?: number;
  /** For one call, at most an hour. Default 120,000. */
  timeoutMs?: number;
  /** Return once nothing is left, where by default it waits for more. */
  untilEmpty?: boolean;
  /** For the work of a draft, or of a version that an experiment froze. */
  evaluatorVersion?: number;
  /** Stops it, once the calls under way are answered. Without one, SIGINT and SIGTERM do. */
  signal?: AbortSignal;
};

/** `scored` and `failed` are the results that were stored. `left` still waited when it last asked. */
export type ScorerCounts = { scored: number; failed: number; left: number };

const REQUEST_TIMEOUT_MS = 60_000;
const LONGEST_CALL_MS = 3_600_000;
const MOST_CLAIMED = 1000;
const POLL_MS = 1000;
/** How long `untilEmpty` waits for a server that is away. */
const PATIENCE_MS = 300_000;
const SIGNALS = ["SIGINT", "SIGTERM"];

type Setting = Required<Omit<ScorerOptions, "evaluatorVersion">> &
  Pick<ScorerOptions, "evaluatorVersion"> & { transport: Transport; name: string; score: Scorer };

export async function runScorer(
  transport: Transport,
  name: string,
  score: Scorer,
  options: ScorerOptions,
): Promise<ScorerCounts> {
  const { revision, concurrency = 4, timeoutMs = 120_000, untilEmpty = false, evaluatorVersion } = options ?? {};
  const hasLimits = timeoutMs > 0 && timeoutMs <= LONGEST_CALL_MS && Number.isInteger(concurrency) && concurrency > 0;
  if (typeof score !== "function" || !revision || !hasLimits) {
    const message = "Give a function, a revision, a concurrency above 0, and a timeoutMs above 0 and up to an hour.";
    throw new CrivoError("bad_usage", message);
  }
  if (process.env.CRIVO_SCORE_STDIN) {
    await answerCommand(name, String(revision), score, timeoutMs);
    return { scored: 0, failed: 0, left: 0 };
  }
  const own = new AbortController();
  const stop = (): void => own.abort();
  if (!options.signal) for (const one of SIGNALS) process.once(one, stop);
  const signal = options.signal ?? own.signal;
  const setting = { transport, name, score, revision, concurrency, timeoutMs, untilEmpty, evaluatorVersion, signal };
  return drain(setting).finally(() => {
    for (const one of SIGNALS) process.off(one, stop);
  });
}

/** It claims only what it can begin at once, for longer than a call may take, so that no lease runs out in a line. */
async function drain(setting: Setting): Promise<ScorerCounts> {
  const { name, concurrency, timeoutMs, untilEmpty, signal } = setting;
  const counts = { scored: 0, failed: 0, left: 0 };
  const running = new Set<Promise<void>>();
  const failures: unknown[] = [];
  let [width, hasWarned] = [1, false];
  const score: Scorer = (...call) => {
    const result = setting.score(...call);
    // Calls that block the thread would wait for one another.
    if (typeof (result as PromiseLike<unknown> | undefined)?.then === "function") width = concurrency;
    return result;
  };
  const answer = async ({ evaluation_id: id, execution }: ClaimedWorkData): Promise<void> => {
    const stored = await sendAnswer(setting, id, await scoreOnce(score, execution, timeoutMs));
    if (stored?.error) console.warn(`crivo: "${name}" failed on evaluation ${id}. ${stored.error}`);
    if (stored) counts[stored.error ? "failed" : "scored"]++;
  };

  try {
    while (!signal.aborted && failures.length === 0) {
      if (running.size >= width) {
        await Promise.race(running);
        continue;
      }
      const wasIdle = running.size === 0;
      const claimed = await claim(setting, Math.min(width - running.size, MOST_CLAIMED));
      if (!claimed) break;
      const { data, unanswered, withheld, paused } = claimed;
      counts.left = unanswered + withheld - data.length;
      if (withheld > 0 && !hasWarned) console.warn(`crivo: the holdout's runs wait for a key with the scope holdout.`);
      hasWarned ||= withheld > 0;
      for (const work of data) {
        const one: Promise<void> = answer(work)
          .catch((error: unknown) => void failures.push(error))
          .finally(() => running.delete(one));
        running.add(one);
      }
      if (data.length > 0) continue;
      if (untilEmpty && wasIdle && (unanswered === 0 || paused)) break;
      if (wasIdle || running.size > 0) await Promise.race([...running, pause(POLL_MS, signal)]);
    }
  } finally {
    await Promise.all(running);
  }
  if (failures.length > 0) throw failures[0];
  return counts;
}

const pause = (ms: number, signal: AbortSignal): Promise<void> => sleep(ms, undefined, { signal }).catch(() => {});

/** A call's time, and as much again for sending its result, up to half a minute. */
const leaseSecondsOf = ({ timeoutMs }: Setting): number =>
  Math.ceil((timeoutMs + Math.min(timeoutMs, 30_000)) / 1000) + 1;

/** Undefined if it was stopped while the server was away. A request is never cut short, since it may hold leases. */
async function claim(setting: Setting, limit: number): Promise<ClaimedWork | undefined> {
  const { transport, name, revision, evaluatorVersion: evaluator_version, untilEmpty, signal } = setting;
  const body = JSON.stringify({ revision, limit, lease_seconds: leaseSecondsOf(setting), evaluator_version });
  const path = `evaluators/${encodeURIComponent(name)}/claims`;
  const until = untilEmpty ? Date.now() + PATIENCE_MS : Infinity;
  for (let tries = 0; !signal.aborted; tries++) {
    try {
      const reply = await transport.send({ method: "POST", path, body, timeoutMs: REQUEST_TIMEOUT_MS });
      return readReply<ClaimedWork>(
        reply,
        ({ data, unanswered }) => Array.isArray(data) && Number.isInteger(unanswered),
      );
    } catch (error) {
      if (!isTransient(error) || Date.now() > until) throw error;
      if (tries === 0) console.warn(`crivo: ${(error as Error).message} Trying again.`);
    }
    await pause(Math.min(200 * 2 ** tries, 10_000), signal);
  }
  return undefined;
}

/** Gives what was stored. Undefined if another result was first, or if the server stayed away: the lease then runs out. */
async function sendAnswer(setting: Setting, id: string, answer: Answer): Promise<Answer | undefined> {
  const retry = { firstDelayMs: 200, times: Infinity, until: Date.now() + leaseSecondsOf(setting) * 1000 };
  const request = { path: `evaluations/${encodeURIComponent(id)}/result`, body: answer.body, retry };
  try {
    const reply: Reply = await setting.transport.send({ method: "POST", ...request, timeoutMs: REQUEST_TIMEOUT_MS });
    if (reply.status === 409) return undefined;
    if ([400, 413, 422].includes(reply.status) && !answer.error)
      return await sendAnswer(setting, id, failedWith(`The result was refused: ${toFailure(reply).message}`));
    readReply(reply, (body) => body.id === id);
    return answer;
  } catch (error) {
    if (isTransient(error)) return undefined;
    throw error;
  }
}
