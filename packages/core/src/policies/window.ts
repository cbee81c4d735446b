import { totalWeight } from "../statistics/effective-size.ts";
import type { Window } from "./policy.ts";

/** One evaluation of a version's traffic. Entries are always given in the order in which their executions arrived. */
export type WindowEntry = {
  /**
   * `retrying` is an error that sweeps will try again, and `unscored` one that they won't, or an abstention.
   * `labelled_breach` is a run outside the sample that a person found bad. It takes no place in a window.
   */
  state: "good" | "breach" | "labelled_breach" | "queued" | "retrying" | "unscored";
  /** How many executions it stands for. */
  weight: number;
};

/** Sums of weights such as 1/0.3 are not exact, and a share that equals the limit must not fire. */
const ROUNDING = 1e-9;

export function isAboveShare(observed: number, { share }: Pick<Window, "share">): boolean {
  return observed > share * (1 + ROUNDING);
}

export function weightOf({ entry_path, rate }: { entry_path: string; rate: number | null }): number {
  return entry_path === "sampled" && rate ? 1 / rate : 1;
}

export function isScored({ state }: WindowEntry): boolean {
  return state === "good" || state === "breach";
}

/** The all-traffic share of breaches in the last scores; null while they are too few to fill the window. */
export function currentShare(entries: readonly WindowEntry[], { evaluations }: Window): number | null {
  const last = entries.filter(isScored).slice(-evaluations);
  if (last.length < evaluations) return null;
  return totalWeight(last.filter(({ state }) => state === "breach")) / totalWeight(last);
}

/**
 * The breaches within any run of consecutive scores that fills the window, is above its share and spans a new entry.
 * A run that spans a queued entry is left for when that one is in, so neither the order nor the batches in which
 * judgments finish change the result. An outage can hit the sampled stratum alone, so what it left for a retry
 * weighs on the run as traffic without a known breach. The sample's estimate of the breaches can't be lower than the
 * count of those that are known.
 */
export function findWindowBreaches<Entry extends WindowEntry>(
  entries: readonly Entry[],
  window: Window,
  isNew: (entry: Entry) => boolean,
): Entry[] {
  const sumOver = (value: (entry: Entry) => number): ((first: number, last: number) => number) => {
    let total = 0;
    const before = [0, ...entries.map((entry) => (total += value(entry)))];
    return (first, last) => (before[last + 1] ?? 0) - (before[first] ?? 0);
  };
  const queued = sumOver(({ state }) => Number(state === "queued"));
  const fresh = sumOver((entry) => Number(isNew(entry)));
  const breached = sumOver(({ state, weight }) => (state === "breach" ? weight : 0));
  const isBreach = ({ state }: Entry): boolean => state === "breach" || state === "labelled_breach";
  const known = sumOver((entry) => Number(isBreach(entry)));
  const traffic = sumOver(({ state, weight }) => (state === "unscored" || state === "labelled_breach" ? 0 : weight));

  const scored = entries.flatMap((entry, index) => (isScored(entry) ? [index] : []));
  const found: Entry[] = [];
  let collectedUpTo = 0;
  for (const [place, first] of scored.entries()) {
    const last = scored[place + window.evaluations - 1];
    if (last === undefined) break;
    if (queued(first, last) > 0 || fresh(first, last) === 0) continue;
    if (!isAboveShare(Math.max(breached(first, last), known(first, last)) / traffic(first, last), window)) continue;
    for (const entry of entries.slice(Math.max(first, collectedUpTo), last + 1)) if (isBreach(entry)) found.push(entry);
    collectedUpTo = last + 1;
  }
  return found;
}
