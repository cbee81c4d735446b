import type { IngestResult } from "./api-types.ts";
import { CrivoError } from "./errors.ts";
import { Losses, mayBeOf, type Origin, type RunLabel } from "./losses.ts";
import { MAX_EXECUTION_BYTES } from "./snapshot.ts";
import {
  type ApiRequest,
  isObject,
  isTransient,
  type Reply,
  readReply,
  retryAfterMsOf,
  type Transport,
} from "./transport.ts";

const BATCH_EXECUTIONS = 1000;
const BATCH_BYTES = 2 ** 20;
const SEND_TIMEOUT_MS = 30_000;
const GIVE_UP_AFTER_MS = 10 * 60_000;
const ATTEMPTS_AT_EXIT = 3;
const WARN_EVERY_MS = 10_000;

export type DropReason = "buffer_full" | "too_large" | "invalid" | "refused" | "undelivered";
export type Drop = { reason: DropReason; ids: string[]; message: string };
export type RecordingStats = { sent: number; dropped: number; buffered: number };

export type RecorderOptions = {
  /** Default 10,000. Past this or `maxBufferedBytes`, new executions are dropped. */
  maxBufferedExecutions?: number;
  /** Default 32 MiB. */
  maxBufferedBytes?: number;
  /** How long an execution waits for others to be sent with. Default 1,000. */
  flushIntervalMs?: number;
  /** How long the end of the process may wait for what is still buffered. Default 5,000. */
  exitTimeoutMs?: number;
  /** Told of every execution that is lost. By default, a warning on standard error. */
  onDrop?: (drop: Drop) => void;
};

type Entry = RunLabel & { json: string; bytes: number };

/** One listener serves them all, so that many clients don't set off Node's warning of a leak. */
const withBuffered = new Set<Recorder>();
let isListening = false;

/** Buffers executions and sends them in batches. Nothing in it throws, or keeps the process alive. */
export class Recorder {
  readonly #transport: Transport;
  readonly #options: RecorderOptions;
  readonly #losses: Losses;
  /** An entry stays here until the server has answered for it, so the bounds cover what is on its way too. */
  readonly #buffer: Entry[] = [];
  readonly #waiters = new Set<() => void>();
  readonly #warnedAt = new Map<DropReason, number>();
  readonly #counts = { added: 0, sent: 0, dropped: 0, bytes: 0 };
  #batchBytes = BATCH_BYTES;
  #timer: NodeJS.Timeout | undefined;
  #isSending = false;
  #failing: { since: number; delayMs: number; message: string } | undefined;

  constructor(transport: Transport, options: RecorderOptions) {
    this.#transport = transport;
    this.#options = options;
    this.#losses = Losses.of(transport.server);
    if (!isListening) process.on("exit", Recorder.#sendAllAtExit);
    isListening = true;
  }

  get stats(): RecordingStats {
    return { sent: this.#counts.sent, dropped: this.#counts.dropped, buffered: this.#buffer.length };
  }

  add(run: RunLabel, json: string | undefined): void {
    const { maxBufferedExecutions = 10_000, maxBufferedBytes = 32 * 2 ** 20, flushIntervalMs = 1000 } = this.#options;
    const bytes = Buffer.byteLength(json ?? "");
    if (json === undefined || bytes > MAX_EXECUTION_BYTES) {
      this.drop("too_large", [run], "An execution may be 16 MiB at most.");
    } else if (this.#buffer.length >= maxBufferedExecutions || this.#counts.bytes + bytes > maxBufferedBytes) {
      this.drop("buffer_full", [run], `The buffer is full. ${this.#failing?.message ?? ""}`.trim());
    } else {
      this.#buffer.push({ ...run, json, bytes });
      this.#counts.added++;
      this.#counts.bytes += bytes;
      withBuffered.add(this);
      const hasFullBatch = this.#buffer.length >= BATCH_EXECUTIONS || this.#counts.bytes >= BATCH_BYTES;
      if (hasFullBatch && !this.#failing) this.#sendIn(0);
      else if (!this.#timer) this.#sendIn(flushIntervalMs);
    }
  }

  /** Whether all that is buffered now was stored in time. What is left stays buffered. */
  flush(timeoutMs: number): Promise<boolean> {
    if (!this.#buffer.length) return Promise.resolve(true);
    const { added, sent } = this.#counts;
    const waiting = this.#buffer.length;
    const lost = (): number => this.#counts.added - this.#buffer.length - this.#counts.sent;
    const lostBefore = added - waiting - sent;
    return new Promise((resolve) => {
      const finish = (isStored: boolean): void => {
        clearTimeout(timer);
        this.#waiters.delete(check);
        resolve(isStored);
      };
      const check = (): void => {
        if (this.#counts.added - this.#buffer.length >= added) finish(lost() === lostBefore);
      };
      const timer = setTimeout(finish, Math.min(timeoutMs, 2 ** 31 - 1), false);
      this.#waiters.add(check);
      this.#sendIn(0);
    });
  }

  /** Flushes this process's clients of the server, and says why it may still lack runs of the version, if it may. */
  async findUnstored(origin: Origin, timeoutMs: number): Promise<string | undefined> {
    const peers = [...withBuffered].filter((peer) => peer.#losses === this.#losses);
    const lastOfEach = peers.map((peer) => peer.#buffer.findLast((entry) => mayBeOf(entry, origin)));
    await Promise.all(peers.map((peer) => peer.flush(timeoutMs)));
    const late = peers.find((peer, index) => peer.#buffer.some((entry) => entry === lastOfEach[index]));
    if (late) return `Some recorded executions are not stored yet. ${late.#failing?.message ?? ""}`.trim();
    return this.#losses.describe(origin);
  }

  drop(reason: DropReason, runs: RunLabel[], message: string): void {
    for (const run of runs) this.#losses.add(run, message);
    const ids = runs.map(({ id }) => id);
    this.#counts.dropped += ids.length;
    try {
      const { onDrop = (drop) => this.#warn(drop) } = this.#options;
      Promise.resolve(onDrop({ reason, ids, message })).catch(() => {});
    } catch {
      // A faulty callback must not reach the agent either.
    }
  }

  #warn({ reason, ids, message }: Drop): void {
    if (Date.now() - (this.#warnedAt.get(reason) ?? 0) < WARN_EVERY_MS) return;
    this.#warnedAt.set(reason, Date.now());
    console.warn(`crivo: dropped ${ids.length} (${reason}; ${this.#counts.dropped} so far): ${message}`);
  }

  #sendIn(delayMs: number): void {
    if (this.#isSending) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#send(), delayMs).unref();
  }

  async #send(): Promise<void> {
    this.#timer = undefined;
    this.#isSending = true;
    const batch = this.#nextBatch();
    let reply: Reply | undefined;
    let delayMs = 0;
    try {
      reply = await this.#transport.send(toRequest(batch, SEND_TIMEOUT_MS));
      this.#settle(batch, reply);
      this.#failing = undefined;
    } catch (error) {
      const { since = Date.now(), delayMs: lastMs = 125 } = this.#failing ?? {};
      const isKept = this.#handleFailure(batch, error, Date.now() - since < GIVE_UP_AFTER_MS);
      this.#failing = isKept ? { since, delayMs: Math.min(lastMs * 2, 30_000), message: String(error) } : undefined;
      delayMs = Math.max((this.#failing?.delayMs ?? 0) * (1 + Math.random() / 4), reply ? retryAfterMsOf(reply) : 0);
    }
    this.#isSending = false;
    for (const check of this.#waiters) check();
    if (this.#buffer.length) this.#sendIn(delayMs);
  }

  static #sendAllAtExit(): void {
    for (const recorder of withBuffered) recorder.#sendAtExit();
  }

  /** A batch that was on its way is sent again, and the server takes it as duplicates. */
  #sendAtExit(): void {
    const deadline = Date.now() + (this.#options.exitTimeoutMs ?? 5000);
    let message = "";
    for (let failures = 0; this.#buffer.length && failures < ATTEMPTS_AT_EXIT && Date.now() < deadline; ) {
      const batch = this.#nextBatch();
      try {
        this.#settle(batch, this.#transport.sendBlocking(toRequest(batch, deadline - Date.now())));
      } catch (error) {
        message = (error as Error).message;
        if (this.#handleFailure(batch, error, true) && isTransient(error)) failures++;
      }
    }
    if (this.#buffer.length) this.#abandon([...this.#buffer], "undelivered", `The process ended. ${message}`.trim());
  }

  #nextBatch(): Entry[] {
    let bytes = 0;
    return this.#buffer.slice(0, BATCH_EXECUTIONS).filter((entry, index) => {
      bytes += entry.bytes;
      return index === 0 || bytes <= this.#batchBytes;
    });
  }

  #settle(batch: Entry[], reply: Reply): void {
    const { errors } = readReply<IngestResult>(reply, (body) => accountsFor(batch.length, body));
    this.#remove(batch);
    for (const [index, entry] of batch.entries()) {
      const issues = errors.filter((error) => error.index === index);
      if (issues.length) {
        this.drop("invalid", [entry], issues.map(({ field, message }) => `${field} ${message}`.trim()).join("; "));
      } else {
        this.#counts.sent++;
        this.#losses.recover(entry);
      }
    }
  }

  /** Whether the batch stays in the buffer, to be tried again. */
  #handleFailure(batch: Entry[], error: unknown, mayRetry: boolean): boolean {
    if (error instanceof CrivoError && error.status === 413 && batch.length > 1) {
      // A proxy may take less than Crivo does.
      this.#batchBytes = batch.reduce((sum, { bytes }) => sum + bytes, 0) / 2;
      return true;
    }
    if (mayRetry && isTransient(error)) return true;
    this.#abandon(batch, isTransient(error) ? "undelivered" : "refused", (error as Error).message);
    return false;
  }

  #abandon(batch: Entry[], reason: DropReason, message: string): void {
    this.#remove(batch);
    this.drop(reason, batch, message);
  }

  #remove(batch: Entry[]): void {
    for (const { bytes } of this.#buffer.splice(0, batch.length)) this.#counts.bytes -= bytes;
    if (!this.#buffer.length) withBuffered.delete(this);
  }
}

function toRequest(batch: Entry[], timeoutMs: number): ApiRequest {
  const body = `{"executions":[${batch.map(({ json }) => json).join(",")}]}`;
  return { method: "POST", path: "executions?partial=true", body, timeoutMs, background: true };
}

function accountsFor(count: number, { accepted, duplicates, errors }: Record<string, unknown>): boolean {
  if (!Array.isArray(errors) || !errors.every(isObject)) return false;
  return Number(accepted) + Number(duplicates) + new Set(errors.map(({ index }) => index)).size === count;
}
