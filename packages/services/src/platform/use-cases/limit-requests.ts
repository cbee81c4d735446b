import { MINUTE_MS } from "@crivo/core/time/durations";
import { LRUCache } from "lru-cache";

const MAX_CALLERS = 10_000;

export type RequestLimiter = {
  perMinute: number;
  /** Counts a request and gives 0, or refuses it and gives the seconds until the next will pass. */
  take(caller: string, now: Date): number;
  knows(caller: string): boolean;
};

/**
 * A token bucket for each caller, which holds a minute's requests and fills evenly. It is in this process's memory, so
 * a request costs no round trip. A limit of 0 is no limit.
 */
export function createRequestLimiter(perMinute: number): RequestLimiter {
  const buckets = new LRUCache<string, { tokens: number; atMs: number }>({ max: MAX_CALLERS });
  return {
    perMinute,
    knows: (caller) => buckets.has(caller),
    take(caller, now) {
      if (perMinute === 0) return 0;
      const atMs = now.getTime();
      const last = buckets.get(caller) ?? { tokens: perMinute, atMs };
      const tokens = Math.min(perMinute, last.tokens + (Math.max(0, atMs - last.atMs) * perMinute) / MINUTE_MS);
      buckets.set(caller, { tokens: tokens < 1 ? tokens : tokens - 1, atMs });
      return tokens < 1 ? Math.ceil(((1 - tokens) * 60) / perMinute) : 0;
    },
  };
}
