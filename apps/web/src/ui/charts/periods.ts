import { DAY_MS, HOUR_MS } from "@crivo/core/time/durations";

export type PeriodUnit = "day" | "hour";

export function periodMs(unit: PeriodUnit): number {
  return unit === "hour" ? HOUR_MS : DAY_MS;
}

/** In UTC, where periods begin and end. */
export function formatPeriod(start: number | string, unit: PeriodUnit): string {
  const time = unit === "hour" && ({ hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const);
  return new Date(start).toLocaleString("en-US", { month: "short", day: "numeric", timeZone: "UTC", ...time });
}
