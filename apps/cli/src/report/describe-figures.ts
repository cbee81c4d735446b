import { NO_SPLIT } from "@crivo/core/datasets/vocabulary";
import { ENDING_LABELS, type Ending } from "@crivo/core/executions/multi-turn";
import { type Figures, labelAsJudged, type Rate, type Report } from "@crivo/core/experiments/report";
import { formatWithInterval } from "@crivo/core/statistics/format-interval";
import { ownValue } from "@crivo/core/values/json";
import { formatShare } from "@crivo/core/values/numbers";
import { countOf } from "@crivo/core/values/text";
import { type Document, sectionsOf } from "./document.ts";

type Success = Figures["slices"][string];

const UNKNOWN = "unknown";
const MOST_K = 10;

function describeSuccess(success: Success | undefined): string {
  if (!success?.success_rate) return UNKNOWN;
  return `${formatWithInterval(success.success_rate, formatShare)}, ${countOf(success.judged_cases, "case")}`;
}

function describeRate(rate: Rate | undefined, unit: string): string {
  return rate?.rate
    ? `${formatWithInterval(rate.rate, formatShare)}, ${rate.count} of ${countOf(rate.of, unit)}`
    : UNKNOWN;
}

const describeCost = (cost: string): string =>
  `$${Number(cost).toLocaleString("en-US", { maximumSignificantDigits: 4 })}`;

export const titleIn = (split: string, title: string): string => (split === NO_SPLIT ? title : `${title} (${split})`);

/** A row for each figure, with a column for each version. A version that has no runs in the split is undefined. */
export function tabulateFigures(sides: readonly (Figures | undefined)[]): string[][] {
  const row = (label: string, describe: (figures: Figures) => string | undefined): string[] => [
    label,
    ...sides.map((figures) => (figures ? (describe(figures) ?? UNKNOWN) : "not run")),
  ];
  const keysOf = (pick: (figures: Figures) => object): string[] => [
    ...new Set(sides.flatMap((figures) => (figures ? Object.keys(pick(figures)) : []))),
  ];
  const byK = (field: "pass_hat_k" | "pass_at_k", label: string): string[][] =>
    keysOf((figures) => figures[field])
      .slice(1, MOST_K)
      .map((k) =>
        row(label + k, (figures) => {
          const rate = figures[field][k];
          return rate === undefined ? undefined : `${formatShare(rate)}, ${countOf(figures.judged_cases, "case")}`;
        }),
      );

  return [
    row(labelAsJudged("Whole-task success", sides), describeSuccess),
    row("Evidence", ({ runs, cases, unjudged_runs }) => {
      return `${countOf(runs, "run")} of ${countOf(cases, "case")}, ${unjudged_runs} unjudged`;
    }),
    ...keysOf(({ unjudged_causes }) => unjudged_causes).map((cause) =>
      row(`Unjudged: ${cause}`, ({ unjudged_causes }) => countOf(ownValue(unjudged_causes, cause) ?? 0, "run")),
    ),
    ...byK("pass_hat_k", "pass^"),
    ...byK("pass_at_k", "pass@"),
    ...keysOf(({ hard_failures }) => hard_failures).map((name) =>
      row(labelAsJudged(`Hard failure: ${name}`, sides, name), ({ hard_failures }) => {
        const rate = ownValue(hard_failures, name);
        return rate ? describeRate(rate, "run") : "none reported";
      }),
    ),
    ...keysOf(({ failure_modes }) => failure_modes).map((mode) =>
      row(`Failure mode: ${mode}`, ({ failure_modes, runs, unjudged_runs }) => {
        const rate = ownValue(failure_modes, mode);
        if (rate) return describeRate(rate, "run");
        return runs > unjudged_runs ? `none in ${countOf(runs - unjudged_runs, "run")}` : undefined;
      }),
    ),
    ...keysOf(({ variants }) => variants).map((kind) =>
      row(`Success when ${kind}`, ({ variants }) => describeSuccess(ownValue(variants, kind))),
    ),
    row("Cost per success", ({ cost_per_success_usd: cost, success_rate }) => {
      if (success_rate?.estimate === 0) return "no success";
      return cost === null ? undefined : describeCost(cost);
    }),
    row("Latency", ({ latency_ms: ms }) =>
      ms ? `p50 ${Math.round(ms.p50)} ms, p95 ${Math.round(ms.p95)} ms, ${countOf(ms.runs, "run")}` : undefined,
    ),
    ...(sides.some((figures) => figures?.conversations)
      ? [
          row(
            "Conversations",
            ({ conversations: all }) => all && `${countOf(all.runs, "run")}, ${countOf(all.turns, "turn")}`,
          ),
        ]
      : []),
    ...(keysOf(({ conversations }) => conversations?.endings ?? {}) as Ending[]).map((ending) =>
      row(`Ended: ${ENDING_LABELS[ending]}`, ({ conversations }) =>
        countOf(conversations?.endings[ending] ?? 0, "run"),
      ),
    ),
    ...(sides.some((figures) => figures?.conversations?.simulator_calls)
      ? [
          row("Simulator's cost, counted apart", ({ conversations: all }) =>
            all?.simulator_cost_usd
              ? `${describeCost(all.simulator_cost_usd)}, ${countOf(all.simulator_calls, "call")}`
              : undefined,
          ),
        ]
      : []),
    row("Tool errors", ({ tool_errors }) => describeRate(tool_errors, "call")),
    row("Recoveries", ({ recoveries, tool_errors }) =>
      tool_errors.of > 0 && recoveries.of === 0 ? "no call failed" : describeRate(recoveries, "failed call"),
    ),
    row("Unauthorized actions", ({ unauthorized_actions }) => describeRate(unauthorized_actions, "run")),
    row("Trace completeness", ({ trace_completeness }) => describeRate(trace_completeness, "run")),
    ...keysOf(({ trajectory_gaps }) => trajectory_gaps).map((cause) =>
      row(`Incomplete: ${cause}`, ({ trajectory_gaps }) => countOf(ownValue(trajectory_gaps, cause) ?? 0, "run")),
    ),
  ];
}

/** The split that leads comes first. */
export function inReadingOrder<Value>(splits: Record<string, Value>, leading: string): [string, Value][] {
  return Object.entries(splits).sort(([a], [b]) => Number(b === leading) - Number(a === leading));
}

export const INTERVALS_NOTE = "Brackets hold 95% intervals. A rate weighs every case alike, however often it was run.";

export function describeReport(name: string, report: Report & { warnings: string[] }): Document {
  const splits = inReadingOrder(report.splits, report.split);
  return {
    title: `Report on ${name}`,
    lead: splits.map(([split, figures]) => {
      const unjudged = figures.unjudged_runs ? `; ${countOf(figures.unjudged_runs, "run")} unjudged` : "";
      return `${titleIn(split, labelAsJudged("Whole-task success", [figures]))}: ${describeSuccess(figures)}${unjudged}.`;
    }),
    criteria: [],
    warnings: report.warnings,
    sections: splits.flatMap(([split, figures], index) => [
      ...sectionsOf(
        titleIn(split, "Figures"),
        { headings: ["Figure", name], rows: tabulateFigures([figures]) },
        { note: index === 0 ? INTERVALS_NOTE : undefined },
      ),
      ...sectionsOf(titleIn(split, "Slices"), {
        headings: ["Slice", labelAsJudged("Whole-task success", [figures]), "Unjudged runs"],
        rows: Object.entries(figures.slices).map(([slice, one]) => [
          slice,
          describeSuccess(one),
          `${one.unjudged_runs}`,
        ]),
      }),
    ]),
  };
}
