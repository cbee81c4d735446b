import { z } from "zod";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../time/durations.ts";
import { hint } from "../values/word-issue.ts";

const UNIT_MS: Record<string, number> = { s: 1000, m: MINUTE_MS, h: HOUR_MS, d: DAY_MS };
export const MAX_EXPECTED_DAYS = 90;

/** Zero for anything but a whole number and its unit. */
export function toMilliseconds(duration: string): number {
  const [, amount = "0", unit = ""] = duration.match(/^(\d{1,9})([smhd])$/) ?? [];
  return Number(amount) * (UNIT_MS[unit] ?? 0);
}

export const expectedWithinSchema = z
  .string(hint("issue.duration"))
  .refine(
    (text) => toMilliseconds(text) > 0 && toMilliseconds(text) <= MAX_EXPECTED_DAYS * DAY_MS,
    hint("issue.duration"),
  )
  .describe(
    "Such as `2d`, `12h`, `30m` or `45s`. With it, feedback is owed for every run. Without, it is volunteered.",
  );
