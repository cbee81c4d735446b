// A provider, its queue and a clock, all in memory, for the dispatcher to work on. Time jumps from timer to timer.
import { setImmediate as settle } from "node:timers/promises";
import { budgetDayOf } from "@crivo/core/providers/allowance";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@crivo/core/time/durations";
import { ProviderDispatcher } from "#pipeline/judging/provider-dispatcher";

/** Every time in a test is in milliseconds from this moment, noon in UTC. */
const START = Date.UTC(2030, 0, 1, 12);
export const MIDNIGHT = 12 * HOUR_MS;

function createClock() {
  let time = 0;
  const timers = new Set();
  function after(ms, run) {
    const timer = { at: time + ms, run };
    timers.add(timer);
    return () => void timers.delete(timer);
  }
  return {
    now: () => time,
    after,
    sleep: (ms, signal?) =>
      new Promise((resolve, reject) => {
        signal?.throwIfAborted();
        after(ms, resolve);
        signal?.addEventListener("abort", () => reject(signal.reason));
      }),
    /** Lets time pass until the promise settles. */
    async run(promise) {
      let isSettled = false;
      const watched = promise.finally(() => (isSettled = true));
      watched.catch(() => undefined);
      const deadline = time + DAY_MS;
      for (await settle(); !isSettled; await settle()) {
        if (timers.size === 0 || time > deadline) throw new Error("The dispatcher never ends.");
        const next = [...timers].reduce((a, b) => (b.at < a.at ? b : a));
        timers.delete(next);
        time = next.at;
        next.run();
      }
      return watched;
    },
  };
}

/**
 * An evaluation's `replies` are used up one a call, and a verdict follows the last: `{ retryAfterMs }` is a 429, and
 * `{ firstOrder: true }` the first answer to a pair. `prepareMs` passes before its request, as when it is embedded.
 */
export function simulateProvider(settings, { loadMs = () => 2, commitMs = () => 2, failsCommit = () => false } = {}) {
  const clock = createClock();
  const dateOf = (ms) => new Date(START + ms);
  const rows = [];
  const calls = [];
  const commits = [];
  let judge = { settings: { concurrency: 1, ...settings } };
  let turn = 0;

  async function call(row, wasErased, signal) {
    const uncalled = { evaluation: { id: row.id }, attempt: null };
    if (wasErased) return { ...uncalled, next: { kind: "error" } };
    await clock.sleep(row.prepareMs, signal);
    if (row.isErased) return { ...uncalled, next: { kind: "again", notBefore: dateOf(clock.now()) } };

    const { retryAfterMs, firstOrder } = row.replies.shift() ?? {};
    const made = { id: row.id, turn, at: clock.now(), costUsd: row.costUsd, retryAfterMs, isStored: false };
    calls.push(made);
    await clock.sleep(row.callMs, signal).finally(() => Object.assign(made, { until: clock.now() }));
    const outcome = retryAfterMs ? { kind: "transient", retryAfterMs } : { kind: "verdict" };
    const again = { kind: "again", notBefore: dateOf(clock.now() + (retryAfterMs ?? 0)) };
    return {
      ...uncalled,
      attempt: { startedAt: dateOf(made.at), call: { costUsd: row.costUsd, outcome }, made },
      next: retryAfterMs || firstOrder ? again : { kind: "judged" },
      order: firstOrder && { name: "baseline_first", winner: "tie" },
    };
  }

  const isDue = (row) => row.status === "queued" && !row.isPaused && row.dueAt <= clock.now();
  const work = {
    now: () => dateOf(clock.now()),
    openJudge: async () => judge,
    async readUsage() {
      const stored = calls.filter(({ isStored }) => isStored);
      const costs = stored.filter(({ at }) => dateOf(at) >= budgetDayOf(work.now()).from).map((one) => +one.costUsd);
      const known_usd = String(costs.reduce((sum, cost) => sum + cost, 0));
      return {
        spend: { known_usd, dearest_usd: String(Math.max(0, ...costs)), calls_of_unknown_cost: 0 },
        starts: stored.filter(({ at }) => at > clock.now() - MINUTE_MS).map(({ at }) => dateOf(at)),
      };
    },
    // A statement sees the rows at some moment between its start and its answer.
    async load(except, limit) {
      await clock.sleep(loadMs() / 2);
      const tasks = rows
        .filter((row) => isDue(row) && !except.includes(row.id))
        .sort((a, b) => b.always - a.always)
        .slice(0, limit)
        .map((row) => ({ row, wasErased: row.isErased }));
      await clock.sleep(loadMs() / 2);
      return tasks.map(({ row, wasErased }) => ({ id: row.id, call: (_, signal) => call(row, wasErased, signal) }));
    },
    async commit(_, judgments) {
      const commit = { at: clock.now(), ids: judgments.map(({ evaluation }) => evaluation.id) };
      const fails = failsCommit(commits.length);
      commits.push(commit);
      await clock.sleep(commitMs() / 2);
      if (fails) throw new Error("the commit failed");
      for (const { evaluation, attempt, next } of judgments) {
        const row = rows[evaluation.id];
        if (attempt) attempt.made.isStored = true;
        if (next.kind === "again") row.dueAt = next.notBefore - START;
        else Object.assign(row, { status: next.kind, results: row.results + 1 });
      }
      await clock.sleep(commitMs() / 2);
    },
  };

  return {
    clock,
    rows,
    calls,
    commits,
    /** Queues evaluations, whose ids count from 0. */
    add(count, { replies = [], ...given } = {}) {
      const usual = { status: "queued", results: 0, dueAt: 0, always: false, prepareMs: 0, callMs: 100, costUsd: "1" };
      for (let n = 0; n < count; n++) rows.push({ id: rows.length, ...usual, replies: [...replies], ...given });
    },
    change: (changes) => (judge = { settings: { ...judge.settings, ...changes } }),
    withStatus: (status) => rows.filter((row) => row.status === status).map(({ id }) => id),
    /** One worker's turn at the provider, from a new dispatcher to its end. */
    drain({ stopAfterMs } = {}) {
      turn++;
      const stop = new AbortController();
      if (stopAfterMs !== undefined) clock.after(stopAfterMs, () => stop.abort());
      return clock.run(new ProviderDispatcher(work, clock).drain(stop.signal));
    },
    wait: (ms) => clock.run(clock.sleep(ms)),
  };
}

export function mostAtOnce(calls) {
  return Math.max(0, ...calls.map(({ at }) => calls.filter((other) => other.at <= at && at < other.until).length));
}

export function mostInAMinute(calls) {
  return Math.max(
    0,
    ...calls.map(({ at }) => calls.filter((other) => other.at >= at && other.at < at + MINUTE_MS).length),
  );
}
