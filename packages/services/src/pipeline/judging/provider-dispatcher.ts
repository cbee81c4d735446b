import { setMaxListeners } from "node:events";
import { LONGEST_RETRY_AFTER_MS } from "@crivo/core/evaluations/plan-retry";
import { Allowance, type DaySpend } from "@crivo/core/providers/allowance";
import type { Judgment } from "./judge-once.ts";
import type { Judge } from "./open-judge.ts";

const POLL_MS = 250;
/** How often it looks for calls made elsewhere, such as test runs, and loads anew what has not started. */
const CATCH_UP_MS = 10_000;
/** How long calls in flight may take to finish once the dispatcher is told to stop. */
const GRACE_MS = 5000;
/** A commit costs as much as several judgments, so results that trickle in are gathered for this long. */
const GATHER_MS = 100;

/** One turn at the evaluation with this id. */
export type Task = { id: string; call(judge: Judge, abandon: AbortSignal): Promise<Judgment> };

/** All that the dispatcher asks of the database and the provider. */
export type ProviderWork = {
  /** The clock of the stored records, which the limits go by. */
  now(): Date;
  /** Gives `known` back while the provider is unchanged. */
  openJudge(known: Judge | undefined): Promise<Judge>;
  readUsage(): Promise<{ spend: DaySpend; starts: Date[] }>;
  load(except: string[], limit: number): Promise<Task[]>;
  commit(judge: Judge, judgments: Judgment[]): Promise<void>;
};

/** For the dispatcher's own waits, in milliseconds. `after` gives a function that cancels it. */
export type Timers = { now(): number; after(ms: number, run: () => void): () => void };

/**
 * Keeps one provider at its limits. Loading, calling and committing overlap, so the model never waits for the
 * database; results that arrive during one commit share the next.
 */
export class ProviderDispatcher {
  readonly #work: ProviderWork;
  readonly #timers: Timers;
  readonly #abandon = new AbortController();
  /** Loaded and not yet committed, and so still `queued` in the database. */
  readonly #loadedIds = new Set<string>();
  readonly #running = { loads: 0, calls: 0, commits: 0 };
  readonly #allowance = new Allowance();
  #nextCatchUpAt = 0;
  #isAtBudget = false;
  #judge: Judge | undefined;
  #ready: Task[] = [];
  #finished: Judgment[] = [];
  /** Whether the last load found all that is due. */
  #isAllLoaded = false;
  #nextLoadAt = 0;
  #quietUntil = 0;
  #nextCommitAt = 0;
  #failure: { error: unknown } | undefined;
  #wake = (): void => undefined;

  constructor(work: ProviderWork, timers: Timers) {
    this.#work = work;
    this.#timers = timers;
    setMaxListeners(0, this.#abandon.signal);
  }

  /**
   * Ends when nothing is due, or the budget is spent. What is left, or was in flight when it stopped, is still queued
   * in the database.
   */
  async drain(stop: AbortSignal): Promise<{ isAtBudget: boolean }> {
    let cancelGrace: (() => void) | undefined;
    while (true) {
      const isStopping = stop.aborted || this.#failure !== undefined;
      if (isStopping) cancelGrace ??= this.#timers.after(GRACE_MS, () => this.#abandon.abort());
      else this.#feed();
      this.#commit();

      const isIdle = Object.values(this.#running).every((count) => count === 0);
      if (isIdle && (isStopping || this.#isAtBudget || (this.#isAllLoaded && this.#ready.length === 0))) break;
      await this.#nextEvent();
    }
    cancelGrace?.();
    if (this.#failure) throw this.#failure.error;
    return { isAtBudget: this.#isAtBudget };
  }

  #feed(): void {
    const judge = this.#judge;
    const concurrency = judge?.settings.concurrency ?? 1;
    // Results that wait for the database hold calls back, which bounds what a crash can make us pay for twice.
    while (
      judge &&
      this.#running.calls < concurrency &&
      this.#finished.length < 2 * concurrency &&
      this.#timers.now() >= this.#quietUntil
    ) {
      const answer = this.#allowance.ask(judge.settings, this.#work.now());
      this.#isAtBudget = answer === "spent";
      const task = answer === "go" && this.#ready.shift();
      if (!task) break;
      this.#start("calls", () => this.#call(judge, task));
    }
    // A dispatcher that a limit holds back still reads its provider now and then, in case the limit was raised.
    const needsLoad = this.#ready.length < concurrency || this.#timers.now() >= this.#nextCatchUpAt;
    if (this.#running.loads === 0 && needsLoad && !this.#isAtBudget && this.#timers.now() >= this.#nextLoadAt) {
      this.#start("loads", () => this.#load());
    }
  }

  async #load(): Promise<void> {
    const judge = await this.#work.openJudge(this.#judge);
    if (judge !== this.#judge || this.#timers.now() >= this.#nextCatchUpAt) {
      await this.#catchUp(judge);
      // While a limit held these back, their evaluator may have been paused, or `always` work may have come.
      for (const { id } of this.#ready.splice(0)) this.#loadedIds.delete(id);
    }
    this.#judge = judge;
    if (this.#ready.length >= judge.settings.concurrency) return;

    const limit = Math.max(16, judge.settings.concurrency);
    // Set first, so that a commit which queues something again during the load can overrule it.
    this.#isAllLoaded = true;
    const tasks = await this.#work.load([...this.#loadedIds], limit);
    for (const { id } of tasks) this.#loadedIds.add(id);
    this.#ready.push(...tasks);
    this.#isAllLoaded &&= tasks.length < limit;
    this.#nextLoadAt = this.#isAllLoaded ? this.#timers.now() + POLL_MS : 0;
  }

  async #catchUp({ settings }: Judge): Promise<void> {
    this.#nextCatchUpAt = this.#timers.now() + CATCH_UP_MS;
    if (settings.daily_budget_usd === undefined && settings.requests_per_minute === undefined) return;
    const now = this.#work.now();
    const { spend, starts } = await this.#work.readUsage();
    this.#allowance.catchUp(spend, starts, now);
  }

  async #call(judge: Judge, task: Task): Promise<void> {
    const reservedAt = this.#work.now();
    this.#allowance.start(reservedAt);
    const judgment = await task.call(judge, this.#abandon.signal);
    this.#allowance.finish(reservedAt, judgment.attempt);
    const outcome = judgment.attempt?.call.outcome;
    // Retry-After applies to every call to the provider.
    if (outcome?.kind === "transient" && outcome.retryAfterMs) {
      this.#quietUntil = Math.max(
        this.#quietUntil,
        this.#timers.now() + Math.min(outcome.retryAfterMs, LONGEST_RETRY_AFTER_MS),
      );
    }
    this.#finished.push(judgment);
  }

  #commit(): void {
    const judge = this.#judge;
    if (!judge || this.#running.commits > 0 || this.#finished.length === 0) return;
    const isWorthWaiting = this.#running.calls > 0 && this.#finished.length < judge.settings.concurrency;
    if (isWorthWaiting && this.#timers.now() < this.#nextCommitAt) return;
    this.#nextCommitAt = this.#timers.now() + GATHER_MS;
    const judgments = this.#finished.splice(0);
    this.#start("commits", async () => {
      await this.#work.commit(judge, judgments);
      for (const { evaluation } of judgments) this.#loadedIds.delete(evaluation.id);
      // Due again at once: a pair or a panel between its calls, and what an erasure kept from being sent.
      const goesOn = ({ order, panel, attempt }: Judgment): boolean => Boolean(order?.winner || panel || !attempt);
      if (judgments.some((judgment) => judgment.next.kind === "again" && goesOn(judgment))) {
        this.#isAllLoaded = false;
        this.#nextLoadAt = 0;
      }
    });
  }

  #start(kind: "loads" | "calls" | "commits", work: () => Promise<void>): void {
    this.#running[kind]++;
    work()
      .catch((error: unknown) => {
        if (!this.#abandon.signal.aborted || kind !== "calls") this.#failure ??= { error };
      })
      .finally(() => {
        this.#running[kind]--;
        this.#wake();
      });
  }

  async #nextEvent(): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<void>();
    const cancelPoll = this.#timers.after(POLL_MS, resolve);
    this.#wake = resolve;
    await promise;
    cancelPoll();
  }
}
