import type { PairwiseReport } from "@crivo/core/pairwise/report";
import { DIAGNOSTICS, describeRate, listUnjudged } from "@crivo/core/pairwise/wording";
import { formatWithInterval } from "@crivo/core/statistics/format-interval";
import { formatPoints } from "@crivo/core/wording/english";
import { type Section, sectionsOf } from "./document.ts";

const whole = (count: number): string => count.toLocaleString("en-US");

export function describePairs(report: PairwiseReport): Section[] {
  const splits = Object.entries(report.splits);
  const tallies = report.preference ? [["All pairs", report] as const, ...(splits.length > 1 ? splits : [])] : [];
  const rows = tallies.map(([name, { preference: lead, wins, ties, losses }]) => [
    name,
    formatWithInterval(lead, formatPoints),
    ...[wins, ties, losses].map(whole),
  ]);
  const checks = DIAGNOSTICS.map(({ key, label, unit }) => [
    label,
    describeRate(report[key]),
    `${whole(report[key].count)} of ${whole(report[key].of)} ${unit}`,
  ]);
  return [
    ...sectionsOf(
      `Pairwise preference, by ${report.evaluator}`,
      { headings: ["Pairs", "Points (95% interval)", "Won", "Tied", "Lost"], rows },
      {
        note: "The candidate's wins less its losses. It plays no part in success.",
        plot: tallies.map(([, { preference }]) => preference),
      },
    ),
    ...sectionsOf(`Checks on ${report.evaluator}`, {
      headings: ["Check", "Share (95% interval)", "Counted on"],
      rows: report.preference ? checks : [],
    }),
    ...sectionsOf(`Not judged by ${report.evaluator}`, {
      headings: ["Cause", "Pairs"],
      rows: listUnjudged(report).map(([cause, count]) => [cause, whole(count)]),
    }),
  ];
}
