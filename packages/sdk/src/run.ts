import { randomUUID } from "node:crypto";
import type { Execution, ToolCall } from "./api-types.ts";
import type { RunLabel } from "./losses.ts";
import type { Recorder } from "./recorder.ts";
import { Snapshot } from "./snapshot.ts";
import { isObject } from "./transport.ts";

export type ExecutionFields = Partial<Execution>;

/** Where a finished run goes. What `amend` gives replaces the run's own fields, and undefined removes one. */
export type RunSink = Pick<Recorder, "add" | "drop"> & { amend?: (read: (name: string) => unknown) => object };

/** What a shadow takes from its live run, so that both are asked, sampled and sliced alike. */
const SHADOWED = ["agent", "environment", "input", "conversation_id", "conversation_ended", "slices", "metadata"];

/** One execution while it is being put together. Every value is copied when it is given. No method throws. */
export class Run {
  readonly #recorder: RunSink;
  readonly #fields = new Map<string, Snapshot>();
  readonly #startedAt = performance.now();
  #id: string = randomUUID();
  /** Undefined says that calls were not recorded, which is not the same as none. */
  #toolCalls: unknown[] | undefined;
  #hasEnded = false;

  constructor(recorder: RunSink) {
    this.#recorder = recorder;
  }

  get id(): string {
    return this.#id;
  }

  /** Sets fields of the execution, such as `outcome` or `usage`. */
  set(fields: ExecutionFields): this {
    try {
      for (const [name, value] of Object.entries(withoutUnknownNumbers(fields))) {
        if (value === undefined || value === null) continue;
        if (name === "id") this.#id = String(value);
        else if (name === "tool_calls" && Array.isArray(value)) this.#toolCalls = value.map((call) => copy(call));
        else this.#fields.set(name, new Snapshot(name === "usage" ? withoutUnknownNumbers(value) : value));
      }
    } catch (error) {
      const message = `Its fields can't be read: ${copy(error)?.json}`;
      if (!this.#hasEnded) this.#recorder.drop("invalid", [this.#label()], message);
      this.#hasEnded = true;
    }
    return this;
  }

  /** Starts the run in which another version meets the same request. */
  startShadow(version: string): Run {
    const shadow = new Run(this.#recorder).set({ version, shadow_of: this.#id, started_at: new Date().toISOString() });
    for (const [name, value] of this.#fields) if (SHADOWED.includes(name)) shadow.#fields.set(name, value);
    return shadow;
  }

  /** Adds a tool call that has already been made. */
  addToolCall(call: ToolCall): void {
    this.addToolCalls([call]);
  }

  /** Even an empty list says that calls are being recorded. */
  addToolCalls(calls: readonly ToolCall[]): void {
    this.#toolCalls ??= [];
    for (const call of calls) this.#toolCalls.push(copy(call));
  }

  /** Calls `work`, and adds it as a tool call with its result or its error. Both pass through. */
  tool<Result>(name: string, args: unknown, work: () => Result): Result {
    const call: ToolCall = { name, arguments: copy(args) };
    this.#toolCalls ??= [];
    this.#toolCalls.push(call);
    return observe(
      work,
      (result) => Object.assign(call, { result: copy(result) }),
      (error) => Object.assign(call, { error: copy(error ?? "error") }),
    );
  }

  /** Records the run with the time since it started. Fields that were set stand over `fallbacks`. */
  end(fallbacks: ExecutionFields = {}): void {
    const set = [...this.#fields];
    this.set({ latency_ms: Math.round(performance.now() - this.#startedAt) }).set(fallbacks);
    for (const [name, value] of set) this.#fields.set(name, value);
    this.record();
  }

  /** Records the run as one that threw. */
  fail(error: unknown): void {
    this.set({ outcome: "error" }).end({ errors: [error] });
  }

  /** Records the run as one that gave no answer in time. */
  timeOut(cause: unknown): void {
    this.set({ outcome: "timeout" }).end({ errors: [cause] });
  }

  /** Records the fields as they stand, without timing. A run is recorded once. */
  record(): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    const execution = { id: this.#id, tool_calls: this.#toolCalls, ...Object.fromEntries(this.#fields) };
    const amended = this.#recorder.amend?.((name) => this.#read(name));
    this.#recorder.add(this.#label(), new Snapshot({ ...execution, ...amended }).json);
  }

  #read(name: string): unknown {
    return JSON.parse(this.#fields.get(name)?.json ?? "null") ?? undefined;
  }

  #label(): RunLabel {
    const [version, alias] = [this.#read("version"), this.#read("system_version")].map(toName);
    const isAgreed = version === undefined || alias === undefined || version === alias;
    return { id: this.#id, agent: toName(this.#read("agent")), version: isAgreed ? (version ?? alias) : undefined };
  }
}

function toName(value: unknown): string | undefined {
  return typeof value === "string" || Number.isInteger(value) ? String(value).trim() || undefined : undefined;
}

function copy(value: unknown): Snapshot | undefined {
  return value === undefined ? undefined : new Snapshot(value);
}

/** A cost of NaN is a cost that is not known, and no reason to lose the execution. */
function withoutUnknownNumbers(fields: unknown): object {
  if (!isObject(fields)) return Object(fields);
  const isUnknown = ([name, value]: [string, unknown]): boolean =>
    /_(ms|usd|tokens|count)$/.test(name) && typeof value === "number" && !Number.isFinite(value);
  return Object.fromEntries(Object.entries(fields).filter((entry) => !isUnknown(entry)));
}

/** Reports how `work` ended, whether it is synchronous or not, and leaves the ending as it was. */
export function observe<Result>(
  work: () => Result,
  onResult: (result: unknown) => void,
  onError: (error: unknown) => void,
): Result {
  const succeed = <Value>(value: Value): Value => {
    onResult(value);
    return value;
  };
  const fail = (error: unknown): never => {
    onError(error);
    throw error;
  };
  try {
    const result = work();
    return result instanceof Promise ? (result.then(succeed, fail) as Result) : succeed(result);
  } catch (error) {
    return fail(error);
  }
}
