import { setTimeout as sleep } from "node:timers/promises";

/** Far above the longest wait that Crivo chooses, 30 seconds, so that only a real standstill reaches it. */
export const DEADLINE_MS = 600_000;
const POLL_MS = 100;

type Condition = () => boolean | Promise<boolean>;

/** All of a run's waiting. It ends with an error as soon as the run is called off. */
export class Patience {
  readonly signal: AbortSignal;

  constructor(signal: AbortSignal) {
    this.signal = signal;
  }

  sleep(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.signal });
  }

  /** Whether the condition came true in time. */
  async within(ms: number, condition: Condition, everyMs: number = POLL_MS): Promise<boolean> {
    const end = performance.now() + ms;
    while (!(await condition())) {
      if (performance.now() > end) return false;
      await this.sleep(everyMs);
    }
    return true;
  }

  async until(what: string, condition: Condition, everyMs: number = POLL_MS): Promise<void> {
    if (!(await this.within(DEADLINE_MS, condition, everyMs)))
      throw new Error(`Waited ${DEADLINE_MS / 1000} seconds in vain until ${what}.`);
  }
}
