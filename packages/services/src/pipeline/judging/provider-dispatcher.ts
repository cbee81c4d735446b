import { setMaxListeners } from "node:events";
import { LONGEST_RETRY_AFTER_MS } from "@crivo/core/evaluations/plan-retry";
import { can, type DefinitionThatCan } from "@crivo/core/evaluators/kinds";
import { Allowance } from "@crivo/core/providers/allowance";
import { canonicalJson } from "@crivo/core/values/json";
import type { Services } from "#platform/use-cases/context";
import { definitionOf } from "#records/evaluators/stored-evaluator";
import { readDaySpend, readLastMinutesStarts } from "#records/providers/read-usage";
import { commitJudgments } from "./commit-judgments.ts";
import type { Judgment } from "./judge-once.ts";
import { runnerOf } from "./kinds.ts";
import { type Judge, openJudge } from "./open-judge.ts";
import {
  isErasedSinceLoaded,
  loadWaitingEvaluations,
  providerQueue,
  type WaitingEvaluation,
} from "./waiting-evaluations.ts";

const POLL_MS = 250;
/** How often calls made outside the dispatcher, such as test runs, are looked for. */
const CATCH_UP_MS = 10_000;
/** How long calls in flight may take to finish once the dispatcher is told to stop. */
const GRACE_MS = 5000;
/** A commit costs as much as several judgments, so results that trickle in are gathered for this long. */
const GATHER_MS = 100;

type Task = { evaluation: WaitingEvaluation; definition: DefinitionThatCan<"callModel"> };

/**
 * Keeps one provider at its limits. Loading, calling and committing overlap, so the model never waits for the
 * database; results that arrive during one commit share the next.
 */
export class ProviderDispatcher {
  readonly #services: Services;
  readonly #providerId: string;
  readonly #definitions = new Map<string, Task["definition"]>();
  readonly #abandon = new AbortController();
  /** Loaded and not yet committed, and so still `queued` in the database. */
  readonly #inHand = new Set<string>();
  readonly #running = { loads: 0, calls: 0, commits: 0 };
  readonly #allowance = new Allowance();
  #nextCatchUpAt = 0;
  #isAtBudget = false;
  #judge: Judge | undefined;
  #ready: Task[] = [];
  #finished: Judgment[] = [];
  #isDry = false;
  #nextLoadAt = 0;
  #quietUntil = 0;
  #nextCommitAt = 0;
  #failure: { error: unknown } | undefined;
  #wake = (): void => undefined;

  constructor(services: Services, providerId: string) {
    this.#services = services;
    this.#providerId = providerId;
    setMaxListeners(0, this.#abandon.signal);
  }

  /**
   * Ends when nothing is due, or the budget is spent. What is left, or was in flight when it stopped, is still queued
   * in the database.
   */
  async drain(stop: AbortSignal): Promise<{ isAtBudget: boolean }> {
    let grace: NodeJS.Timeout | undefined;
    while (true) {
      const isStopping = stop.aborted || this.#failure !== undefined;
      if (isStopping) grace ??= setTimeout(() => this.#abandon.abort(), GRACE_MS);
      else this.#feed();
      this.#commit();

      const isIdle = Object.values(this.#running).every((count) => count === 0);
      if (isIdle && (isStopping || this.#isAtBudget || (this.#isDry && this.#ready.length === 0))) break;
      await this.#nextEvent();
    }
    clearTimeout(grace);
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
      Date.now() >= this.#quietUntil
    ) {
      const answer = this.#allowance.ask(judge.settings, this.#services.now());
      this.#isAtBudget = answer === "spent";
      const task = answer === "go" && this.#ready.shift();
      if (!task) break;
      this.#allowance.start(this.#services.now());
      this.#start("calls", () => this.#call(judge, task));
    }
    // A dispatcher that a limit holds back still reads its provider now and then, in case the limit was raised.
    const needsLoad = this.#ready.length < concurrency || Date.now() >= this.#nextCatchUpAt;
    if (this.#running.loads === 0 && needsLoad && !this.#isAtBudget && Date.now() >= this.#nextLoadAt) {
      this.#start("loads", () => this.#load());
    }
  }

  async #load(): Promise<void> {
    const { db } = this.#services;
    const provider = await db.provider.findUniqueOrThrow({ where: { id: this.#providerId } });
    const hasChanged = canonicalJson(provider) !== canonicalJson(this.#judge?.provider) || provider.retired_at;
    const judge = this.#judge && !hasChanged ? this.#judge : openJudge(this.#services, provider);
    if (judge !== this.#judge || Date.now() >= this.#nextCatchUpAt) await this.#catchUp(judge);
    this.#judge = judge;
    if (this.#ready.length >= judge.settings.concurrency) return;

    const limit = Math.max(16, judge.settings.concurrency);
    const evaluations = await loadWaitingEvaluations(
      this.#services,
      providerQueue(this.#providerId),
      [...this.#inHand],
      limit,
    );
    for (const evaluation of evaluations) {
      const id = evaluation.evaluator_version_id;
      const definition =
        this.#definitions.get(id) ?? definitionOf(await db.evaluatorVersion.findUniqueOrThrow({ where: { id } }));
      if (!can(definition, "callModel")) throw new Error(`evaluator version ${id} calls no model, and has a provider`);
      this.#definitions.set(id, definition);
      this.#inHand.add(evaluation.id);
      this.#ready.push({ evaluation, definition });
    }
    this.#isDry = evaluations.length < limit;
    this.#nextLoadAt = this.#isDry ? Date.now() + POLL_MS : 0;
  }

  async #catchUp({ settings }: Judge): Promise<void> {
    this.#nextCatchUpAt = Date.now() + CATCH_UP_MS;
    if (settings.daily_budget_usd === undefined && settings.requests_per_minute === undefined) return;
    const now = this.#services.now();
    const spend = await readDaySpend(this.#services, this.#providerId);
    this.#allowance.catchUp(spend, await readLastMinutesStarts(this.#services, this.#providerId), now);
  }

  async #call(judge: Judge, { evaluation, definition }: Task): Promise<void> {
    const isErased = (): Promise<boolean> => isErasedSinceLoaded(this.#services, evaluation);
    const turn = [evaluation, this.#services, this.#abandon.signal, isErased] as const;
    const judgment = await runnerOf(definition).judgeOnce(judge, definition, ...turn);
    this.#allowance.finish(judgment.attempt?.call);
    const outcome = judgment.attempt?.call.outcome;
    // Retry-After speaks for the provider, not for one request.
    if (outcome?.kind === "transient" && outcome.retryAfterMs) {
      this.#quietUntil = Math.max(
        this.#quietUntil,
        Date.now() + Math.min(outcome.retryAfterMs, LONGEST_RETRY_AFTER_MS),
      );
    }
    this.#finished.push(judgment);
  }

  #commit(): void {
    if (!this.#judge || this.#running.commits > 0 || this.#finished.length === 0) return;
    const { provider, settings } = this.#judge;
    const isWorthWaiting = this.#running.calls > 0 && this.#finished.length < settings.concurrency;
    if (isWorthWaiting && Date.now() < this.#nextCommitAt) return;
    this.#nextCommitAt = Date.now() + GATHER_MS;
    const judgments = this.#finished.splice(0);
    this.#start("commits", async () => {
      await commitJudgments(this.#services, provider, judgments);
      for (const { evaluation } of judgments) this.#inHand.delete(evaluation.id);
      // A pair whose first order was answered is due again at once, and so is what an erasure kept from being sent.
      if (judgments.some(({ order, attempt, next }) => (order?.winner || !attempt) && next.kind === "again")) {
        this.#isDry = false;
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
    const poll = setTimeout(resolve, POLL_MS);
    this.#wake = resolve;
    await promise;
    clearTimeout(poll);
  }
}
