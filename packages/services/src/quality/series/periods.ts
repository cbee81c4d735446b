import { DAY_MS, HOUR_MS } from "@crivo/core/time/durations";
import { invalidField } from "#platform/errors";

const PERIODS = {
  hour: { ms: HOUR_MS, usual: 48, most: 14 * 24 },
  day: { ms: DAY_MS, usual: 30, most: 400 },
};
export type PeriodUnit = keyof typeof PERIODS;
export type TimeRange = { from: Date; to: Date };

/** The range widened to whole periods in UTC. By default it ends with the current one. */
export function wholePeriods(unit: PeriodUnit, { from, to }: Partial<TimeRange>, now: Date): TimeRange {
  const { ms, usual, most } = PERIODS[unit];
  const end = Math.ceil((to?.getTime() ?? now.getTime() + 1) / ms);
  const start = from ? Math.floor(from.getTime() / ms) : end - usual;
  if (start >= end || (from && to && from >= to))
    throw invalidField("from", "issue.before_end", { has_end: to !== undefined });
  if (end - start > most) throw invalidField("from", "issue.many_periods", { count: end - start, unit, most });
  return { from: new Date(start * ms), to: new Date(end * ms) };
}

export function endOfPeriod(unit: PeriodUnit, start: string): string {
  return new Date(Date.parse(start) + PERIODS[unit].ms).toISOString();
}
