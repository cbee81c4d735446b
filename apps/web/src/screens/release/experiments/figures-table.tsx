import { ENDING_LABELS, endingSchema } from "@crivo/core/executions/multi-turn";
import { type Figures, labelAsJudged, type Rate } from "@crivo/core/experiments/report";
import { ownValue } from "@crivo/core/values/json";
import { formatShare } from "@crivo/core/values/numbers";
import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import { formatNumber } from "@/ui/format";
import { type Column, Table } from "@/ui/table/table";
import { Count, Duration, Money, Muted, Unknown } from "@/ui/values";
import { Share } from "./estimates.tsx";

type Side = { version: string; figures: Figures };
type Row = { label: string; show: (figures: Figures) => ReactNode };
type MapField = { [Field in keyof Figures]-?: string extends keyof Figures[Field] ? Field : never }[keyof Figures];
type Success = Figures["slices"][string];

const success = (of: Success | undefined): ReactNode => (
  <Share value={of?.success_rate ?? null} basis={countOf(of?.judged_cases ?? 0, "case")} />
);
const rate = (of: Rate | undefined, unit: string): ReactNode =>
  of ? <Share value={of.rate} basis={`${formatNumber(of.count)} of ${countOf(of.of, unit)}`} /> : <Unknown />;
const count = (value = 0): ReactNode => <Count value={value} />;
const share = (value: number | undefined): ReactNode =>
  value === undefined ? <Unknown /> : <span className="tabular-nums">{formatShare(value)}</span>;

function conversationRows(sides: Figures[]): Row[] {
  const played = sides.flatMap(({ conversations }) => conversations ?? []);
  if (played.length === 0) return [];
  const cost: Row = {
    label: "Simulator's cost, counted apart",
    show: ({ conversations }) => <Money value={conversations?.simulator_cost_usd ?? null} />,
  };
  return [
    {
      label: "Conversations",
      show: ({ conversations: all }) => `${countOf(all?.runs ?? 0, "run")}, ${countOf(all?.turns ?? 0, "turn")}`,
    },
    ...endingSchema.options
      .filter((ending) => played.some(({ endings }) => endings[ending]))
      .map(
        (ending): Row => ({
          label: `Ended: ${ENDING_LABELS[ending]}`,
          show: ({ conversations }) => count(conversations?.endings[ending]),
        }),
      ),
    ...(played.some(({ simulator_calls }) => simulator_calls > 0) ? [cost] : []),
  ];
}

export function FiguresTable({ baseline, candidate }: { baseline: Side; candidate: Side }): ReactNode {
  /** A row for each entry that either version has in one of its maps. */
  const each = <Field extends MapField>(
    field: Field,
    label: (name: string) => string,
    show: (value: Figures[Field][string] | undefined, figures: Figures) => ReactNode,
  ): Row[] =>
    [...new Set([baseline, candidate].flatMap(({ figures }) => Object.keys(figures[field])))].map((name) => ({
      label: label(name),
      show: (figures) => show(ownValue<unknown>(figures[field], name) as Figures[Field][string] | undefined, figures),
    }));
  const sides = [baseline.figures, candidate.figures];
  const rows: Row[] = [
    { label: labelAsJudged("Whole-task success", sides), show: success },
    { label: "Runs", show: ({ runs }) => <Count value={runs} /> },
    { label: "Unjudged runs", show: ({ unjudged_runs }) => <Count value={unjudged_runs} /> },
    ...each("unjudged_causes", (cause) => `Unjudged: ${cause}`, count),
    ...each("pass_hat_k", (k) => `pass^${k}, all of ${k}`, share),
    ...each("pass_at_k", (k) => `pass@${k}, any of ${k}`, share).slice(1),
    { label: "Cost per successful task", show: ({ cost_per_success_usd }) => <Money value={cost_per_success_usd} /> },
    { label: "Latency, p50", show: ({ latency_ms }) => <Duration value={latency_ms?.p50} /> },
    { label: "Latency, p95", show: ({ latency_ms }) => <Duration value={latency_ms?.p95} /> },
    ...conversationRows(sides),
    { label: "Tool errors", show: ({ tool_errors }) => rate(tool_errors, "call") },
    {
      label: "Recovered from",
      show: ({ recoveries, tool_errors }) =>
        tool_errors.of > 0 && tool_errors.count === 0 ? <Muted>No errors</Muted> : rate(recoveries, "failed call"),
    },
    { label: "Unauthorized actions", show: ({ unauthorized_actions }) => rate(unauthorized_actions, "run") },
    { label: "Trace completeness", show: ({ trace_completeness }) => rate(trace_completeness, "run") },
    ...each("trajectory_gaps", (cause) => `Incomplete: ${cause}`, count),
    ...each(
      "hard_failures",
      (name) => labelAsJudged(`Hard failure: ${name}`, sides, name),
      (of) => rate(of, "run"),
    ),
    ...each(
      "failure_modes",
      (name) => `Failure mode: ${name}`,
      (of, { judged_cases }) => (of || judged_cases === 0 ? rate(of, "run") : <Muted>None</Muted>),
    ),
    ...each("slices", (name) => `Success in the slice ${name}`, success),
    ...each("variants", (name) => `Success on the variant ${name}`, success),
  ];
  const columns: Column<Row>[] = [
    { header: "Figure", cell: ({ label }) => <span className="wrap-anywhere">{label}</span> },
    { header: `Baseline, ${baseline.version}`, cell: ({ show }) => show(baseline.figures) },
    { header: `Candidate, ${candidate.version}`, cell: ({ show }) => show(candidate.figures) },
  ];
  return <Table label="Figures" columns={columns} rows={rows} rowKey={({ label }) => label} />;
}
