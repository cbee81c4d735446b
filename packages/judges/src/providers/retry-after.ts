// Far enough to respect any real limit, and near enough that a mistaken header does not park work for good.
const MAX_WAIT_MS = 3_600_000;

const AMOUNT = /^\d+(\.\d+)?$/;

/** How long the provider asks to be left alone, from `retry-after-ms` or `Retry-After` (seconds or a date). */
export function readRetryAfter(headers: Headers | undefined, now: number = Date.now()): number | null {
  const milliseconds = headers?.get("retry-after-ms") ?? "";
  const standard = headers?.get("retry-after") ?? "";
  let wait = Number.NaN;
  if (AMOUNT.test(milliseconds)) wait = Number(milliseconds);
  else if (AMOUNT.test(standard)) wait = Number(standard) * 1000;
  else if (standard.endsWith("GMT")) wait = Date.parse(standard) - now;
  return Number.isNaN(wait) ? null : Math.min(Math.max(Math.ceil(wait), 0), MAX_WAIT_MS);
}
