import type { Measure } from "@crivo/core/evaluators/measure";
import type { Gap, Population } from "@crivo/core/series/populations";
import type { Estimate } from "@crivo/core/statistics/wilson";
import { formatShare } from "@crivo/core/values/numbers";
import type { RouteOutput } from "@/api/route-types";
import type { LineLook } from "@/ui/charts/band";

export type Series = RouteOutput<"GET /series">;
export type Segment = Series["segments"][number];
export type Point = Segment["points"][number];

export type PopulationKey = "all_traffic" | "sampled" | "always" | "answered";
type Line = { key: PopulationKey; name: string; look: LineLook };

const POPULATIONS: Line[] = [
  { key: "all_traffic", name: "All traffic", look: { colour: "text-accent" } },
  { key: "sampled", name: "Sampled", look: { colour: "text-muted", dash: "5 3" } },
  { key: "always", name: "Always judged", look: { colour: "text-warn", dash: "1.5 3" } },
];

const OF_FEEDBACK: Line[] = [{ key: "answered", name: "Runs with feedback", look: { colour: "text-accent" } }];

/** The segments are of one evaluator. */
export const populationsOf = ([first]: Segment[]): Line[] => (first?.answered ? OF_FEEDBACK : POPULATIONS);

export const GAPS: Record<Gap, string> = {
  rate_zero: "The rate is 0",
  stratum_without_score: "Part of the traffic has no score",
  traffic_counted_elsewhere: "Backfilled under another revision",
  volunteered: "Volunteered feedback stands for no other runs",
};

/** What a chart draws: the mean, or for labels the share of one of them. */
export function estimateOf(population: Population | undefined, label: string | undefined): Estimate | null {
  return population?.mean ?? population?.labels?.find((one) => one.label === label)?.share ?? null;
}

export function formatScore(measure: Measure, value: number): string {
  if (!("min" in measure)) return `${Number((value * 100).toFixed(1))}%`;
  const digits = Math.min(10, Math.max(0, 2 - Math.floor(Math.log10(measure.max - measure.min))));
  return value.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

export function formatInterval(measure: Measure, { low, high }: Estimate): string {
  return `${formatScore(measure, low)} to ${formatScore(measure, high)}`;
}

/** Each version that a gate had more runs judged for adds a rate, so a list would grow without end. */
function describeRates(rates: number[]): string {
  if (rates.length <= 2) return rates.map(formatShare).join(" and ");
  return `${formatShare(Math.min(...rates))} to ${formatShare(Math.max(...rates))}`;
}

export function describeConditions(segment: Segment): string {
  if (segment.answered)
    return `Evaluator v${segment.evaluator_version} · ${segment.answered.volunteered ? "volunteered, so no random sample" : "owed for every run"}`;
  const sampling = `sampling revision ${segment.sampling_revision} at ${describeRates(segment.rates)}`;
  return [`Evaluator v${segment.evaluator_version}`, segment.answering_model ?? [], sampling].flat().join(" · ");
}

const CAUSES = {
  sampling_revision: "sampling",
  evaluator_version: "evaluator version",
  answering_model: "answering model",
};

export function describeBreak({ break_causes }: Segment): string {
  return `The ${new Intl.ListFormat("en-US").format(break_causes.map((cause) => CAUSES[cause]))} changed`;
}
