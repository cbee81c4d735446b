const LOCALE = "en-US";
export const UNKNOWN = "unknown";

type Maybe<T> = T | null | undefined;

export function formatNumber(value: Maybe<number>): string {
  return value == null ? UNKNOWN : value.toLocaleString(LOCALE, { maximumFractionDigits: 4 });
}

/** Cents from a dollar up; below it three significant digits, so that a cheap judgment never reads as free. */
export function formatMoney(usd: Maybe<string>): string {
  if (usd == null) return UNKNOWN;
  const amount = Number(usd);
  const digits = amount > 0 && amount < 1 ? Math.min(20, 2 - Math.floor(Math.log10(amount))) : 2;
  return amount.toLocaleString(LOCALE, { style: "currency", currency: "USD", maximumFractionDigits: digits });
}

export function formatDuration(ms: Maybe<number>): string {
  if (ms == null) return UNKNOWN;
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${Number((ms / 1000).toFixed(1))} s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  return `${Math.floor(seconds / 3600)} h ${Math.floor((seconds % 3600) / 60)} min`;
}

/** In the reader's time zone, which it names. */
export function formatTime(iso: Maybe<string>): string {
  return iso == null ? UNKNOWN : new Date(iso).toLocaleString(LOCALE, { dateStyle: "medium", timeStyle: "long" });
}

/** "5 min ago" or "in 2 h" within a week of `now`, and the date beyond that. */
export function formatAge(iso: string, now: number): string {
  const elapsedMs = now - Date.parse(iso);
  const minutes = Math.floor(Math.abs(elapsedMs) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes >= 7 * 1440) return new Date(iso).toLocaleDateString(LOCALE, { dateStyle: "medium" });
  const hours = Math.floor(minutes / 60);
  const span = minutes < 60 ? `${minutes} min` : hours < 24 ? `${hours} h` : `${Math.floor(hours / 24)} d`;
  return elapsedMs > 0 ? `${span} ago` : `in ${span}`;
}

/** One of Crivo's own codes as words: `blocking_alert` reads "Blocking alert". Not for names that users chose. */
export function humanize(code: string): string {
  return code.charAt(0).toUpperCase() + code.slice(1).replaceAll("_", " ");
}

/** A share as the percentage that was typed: 0.07 gives 7, where multiplying gives 7.000000000000001. */
export function percentOf(share: number): number {
  return Number((share * 100).toPrecision(12));
}
