export type Failure = { kind: "invalid" } | { kind: "transient"; retryAfterMs: number | null } | { kind: "permanent" };

/** An evaluation's failures since it was last queued, the one at hand included. */
export type FailureCounts = { transient: number; invalid: number };

export type RetryPlan = { kind: "again"; delayMs: number } | { kind: "give_up"; retriedBySweeps: boolean };

const FIRST_DELAY_MS = 500;
const LONGEST_DELAY_MS = 30_000;
export const LONGEST_RETRY_AFTER_MS = 60 * 60_000;

/** `jitter` is any number in [0, 1); it keeps calls that failed together from returning together. */
export function planRetry(failure: Failure, counts: FailureCounts, maxAttempts: number, jitter: number): RetryPlan {
  switch (failure.kind) {
    case "permanent":
      return { kind: "give_up", retriedBySweeps: false };
    case "invalid":
      return counts.invalid < 2 ? { kind: "again", delayMs: 0 } : { kind: "give_up", retriedBySweeps: false };
    case "transient": {
      if (counts.transient >= maxAttempts) return { kind: "give_up", retriedBySweeps: true };
      const backOffMs = Math.min(FIRST_DELAY_MS * 2 ** (counts.transient - 1), LONGEST_DELAY_MS) * (1 - jitter / 4);
      const askedMs = Math.min(failure.retryAfterMs ?? 0, LONGEST_RETRY_AFTER_MS);
      return { kind: "again", delayMs: Math.ceil(Math.max(backOffMs, askedMs)) };
    }
  }
}
