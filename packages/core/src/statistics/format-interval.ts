import type { Estimate } from "./wilson.ts";

/** Such as "80% (71% to 87%)". */
export function formatWithInterval(figure: Estimate | null, format: (value: number) => string): string {
  return figure ? `${format(figure.estimate)} (${format(figure.low)} to ${format(figure.high)})` : "unknown";
}
