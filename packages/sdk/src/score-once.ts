import { text } from "node:stream/consumers";
import { inspect } from "node:util";
import type { Execution } from "./api-types.ts";
import { CrivoError } from "./errors.ts";
import { isObject } from "./transport.ts";

/** A score for every measure, where null abstains. */
export type ScorerResult =
  { scores: Record<string, number | boolean | string | null>; rationale?: string | null } | { error: string };

/** `signal` aborts at the time limit. In an experiment, `execution.case` is the case. */
export type Scorer = (execution: Execution, call: { signal: AbortSignal }) => ScorerResult | PromiseLike<ScorerResult>;

/** `body` is the request's JSON. */
export type Answer = { body: string; error?: string };

const KEPT_ERROR_CHARS = 2000;

export function failedWith(cause: string): Answer {
  const error = cause.slice(0, KEPT_ERROR_CHARS);
  return { body: JSON.stringify({ error }), error };
}

/** Calls the function once. Whatever it does, this gives its result or an error. */
export async function scoreOnce(score: Scorer, execution: unknown, timeoutMs: number): Promise<Answer> {
  const stop = new AbortController();
  const late = new Error(`No result in ${timeoutMs / 1000} s.`);
  const timer = setTimeout(() => stop.abort(late), timeoutMs);
  const timedOut = new Promise((resolve) => stop.signal.addEventListener("abort", resolve));
  const dueAt = performance.now() + timeoutMs;
  try {
    const result = await Promise.race([timedOut, score(execution as Execution, { signal: stop.signal })]);
    // A function that blocks the thread keeps the timer from firing.
    return stop.signal.aborted || performance.now() > dueAt ? failedWith(late.message) : toAnswer(result);
  } catch (error) {
    return failedWith(error instanceof Error ? `${error.name}: ${error.message}` : `It threw ${inspect(error)}`);
  } finally {
    clearTimeout(timer);
  }
}

function toAnswer(result: unknown): Answer {
  if (!isObject(result) || Object.keys(result).some((key) => !["scores", "rationale", "error"].includes(key)))
    return failedWith("The function must return { scores, rationale? } or { error }.");
  if (typeof result.error === "string" && result.error) return failedWith(result.error);
  // JSON would write these as null, which is an abstention.
  const body = JSON.stringify(result, (key, value) => {
    if (typeof value === "number" && !Number.isFinite(value)) throw new RangeError(`${key} is ${value}`);
    return value;
  });
  return { body };
}

let task: Promise<string> | undefined;

/** As the command of `crivo run`: answers the task on standard input and exits, unless it is another evaluator's. */
export async function answerCommand(name: string, revision: string, score: Scorer, timeoutMs: number): Promise<void> {
  task ??= text(process.stdin);
  const asked = JSON.parse(await task);
  if (asked.evaluator !== name) return console.error(`This scores "${name}", not "${asked.evaluator}".`);
  if (asked.revision !== revision)
    throw new CrivoError("revision_mismatch", `This is revision "${revision}" of "${name}", not "${asked.revision}".`);
  const { body } = await scoreOnce(score, asked.execution, timeoutMs);
  await new Promise((resolve) => process.stdout.write(`\n${body}\n`, resolve));
  process.exit(0);
}
