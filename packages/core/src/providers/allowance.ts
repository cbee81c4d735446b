import { Decimal } from "decimal.js";
import { DAY_MS, MINUTE_MS } from "../time/durations.ts";
import type { ProviderSettings } from "./provider.ts";

/** A provider's calls since midnight in UTC. */
export type DaySpend = { known_usd: string; dearest_usd: string; calls_of_unknown_cost: number };

export type Limits = Pick<ProviderSettings, "requests_per_minute" | "daily_budget_usd">;

export function budgetDayOf(moment: Date): { from: Date; until: Date } {
  const from = Math.floor(moment.getTime() / DAY_MS) * DAY_MS;
  return { from: new Date(from), until: new Date(from + DAY_MS) };
}

/** An unknown cost is not zero: such a call counts as much as the day's most expensive one. */
export function countedAgainstBudget(spend: DaySpend): Decimal {
  return new Decimal(spend.dearest_usd).times(spend.calls_of_unknown_cost).plus(spend.known_usd);
}

/** Says whether one more call may start, from the calls on record and those that it has been told of since. */
export class Allowance {
  #day = 0;
  #spent = new Decimal(0);
  #dearest = new Decimal(0);
  #hasSeenCost = false;
  #inFlight = 0;
  #starts: number[] = [];

  /** The database lags behind this process's calls but includes those of others, so the higher figure is used. */
  catchUp(spend: DaySpend, recentStarts: readonly Date[], now: Date): void {
    this.#moveTo(now);
    this.#spent = Decimal.max(this.#spent, countedAgainstBudget(spend));
    this.#dearest = Decimal.max(this.#dearest, spend.dearest_usd);
    if (recentStarts.length > this.#starts.length) this.#starts = recentStarts.map(Number).sort((a, b) => a - b);
  }

  /** `wait` passes within a minute; `spent` lasts until midnight, or a higher budget. */
  ask({ requests_per_minute, daily_budget_usd }: Limits, now: Date): "go" | "wait" | "spent" {
    this.#moveTo(now);
    if (daily_budget_usd !== undefined) {
      if (this.#spent.gte(daily_budget_usd)) return "spent";
      // Calls in flight reserve what they may cost. Until one call has shown that, they go one at a time.
      const isCostKnown = this.#hasSeenCost || this.#dearest.gt(0);
      const reserved = this.#dearest.times(this.#inFlight);
      if (this.#inFlight > 0 && (!isCostKnown || this.#spent.plus(reserved).gte(daily_budget_usd))) return "wait";
    }
    return this.#starts.length < (requests_per_minute ?? Infinity) ? "go" : "wait";
  }

  start(now: Date): void {
    this.#inFlight++;
    this.#starts.push(now.getTime());
  }

  /** `attempt` is null when no call was made after all. Else it counts from when it was sent, which may be later. */
  finish(reservedAt: Date, attempt: { startedAt: Date; call: { costUsd: string | null } } | null): void {
    this.#inFlight--;
    const reserved = this.#starts.lastIndexOf(reservedAt.getTime());
    if (reserved >= 0) this.#starts.splice(reserved, 1);
    if (!attempt) return;
    const { startedAt, call } = attempt;
    this.#starts.splice(this.#starts.findLastIndex((at) => at <= startedAt.getTime()) + 1, 0, startedAt.getTime());
    this.#spent = this.#spent.plus(call.costUsd ?? this.#dearest);
    this.#dearest = Decimal.max(this.#dearest, call.costUsd ?? 0);
    this.#hasSeenCost ||= call.costUsd !== null;
  }

  #moveTo(now: Date): void {
    const day = budgetDayOf(now).from.getTime();
    if (day > this.#day) [this.#day, this.#spent] = [day, new Decimal(0)];
    while ((this.#starts[0] ?? Infinity) <= now.getTime() - MINUTE_MS) this.#starts.shift();
  }
}
