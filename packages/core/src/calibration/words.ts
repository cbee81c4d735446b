import type { Estimate } from "../statistics/wilson.ts";
import type { Figures } from "./figures.ts";
import type { CalibrationStatus } from "./standard.ts";

export const STATUS_WORDS: Record<CalibrationStatus["status"], string> = {
  calibrated: "Calibrated",
  below_standard: "Not calibrated",
  too_few_labels: "Too few labels",
};

export type Unit = "share" | "number";

export function formatFigure(value: number | null, unit: Unit): string {
  if (value === null) return "unknown";
  return unit === "share" ? `${(value * 100).toFixed(1)}%` : value.toFixed(2);
}

/** The estimate and its interval, which is empty when the figure is unknown. */
export function formatEstimate(figure: Estimate | null, unit: Unit): [string, string] {
  const interval = figure ? `${formatFigure(figure.low, unit)} to ${formatFigure(figure.high, unit)}` : "";
  return [formatFigure(figure?.estimate ?? null, unit), interval];
}

export type NamedFigure = { name: string; format(figures: Figures): [string, string] };

/** The figures that have something to say about any of these groups. */
export function describeFigures(groups: readonly Figures[], abstention: string = "Abstained"): NamedFigure[] {
  const all: [string, Unit, (figures: Figures) => Estimate | null, (figures: Figures) => unknown][] = [
    ["Agreement", "share", (one) => one.agreement, () => true],
    ["Kappa", "number", (one) => one.kappa, () => true],
    ["Weighted kappa", "number", (one) => one.weighted_kappa, (one) => one.mean_absolute_error],
    ["Mean absolute error", "number", (one) => one.mean_absolute_error, (one) => one.mean_absolute_error],
    ["Severe recall", "share", (one) => one.severe?.recall ?? null, (one) => one.severe],
    [abstention, "share", (one) => one.abstention_rate, (one) => one.abstained],
    ["Errors", "share", (one) => one.error_rate, (one) => one.errors],
  ];
  return all
    .filter(([, , , applies]) => groups.some(applies))
    .map(([name, unit, read]) => ({ name, format: (figures) => formatEstimate(read(figures), unit) }));
}
