import type { RiskReport } from "@crivo/core/gate/risk";
import type { BoundsPoint } from "@crivo/core/risk/trace-bounds";
import { countOf, formatShare } from "@crivo/core/wording/english";
import { formatLowerBound, formatUpperBound } from "@crivo/core/wording/risk";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import { LineKey } from "@/ui/charts/band";
import { ChartFrame, type Plot } from "@/ui/charts/chart-frame";
import { formatPeriod } from "@/ui/charts/periods";
import { Disclosure } from "@/ui/disclosure";
import { Loaded } from "@/ui/states";
import { countColumn, timeColumn } from "@/ui/table/columns";
import { type Column, Table } from "@/ui/table/table";
import type { Question } from "./question.ts";

const COLUMNS: Column<BoundsPoint>[] = [
  timeColumn("Received by", ({ at }) => at, { exact: true }),
  countColumn("Runs", ({ runs }) => runs),
  { header: "At least", align: "right", cell: ({ low }) => formatLowerBound(low) },
  { header: "At most", align: "right", cell: ({ high }) => formatUpperBound(high) },
];

/** A risk policy's bounds against its limit, as the version's runs arrived. */
export function BoundsChart({ question, report }: { question: Question; report: RiskReport }): ReactNode {
  const { policy, runs, low, high, at_most } = report;
  const query = useQuery({
    // The bounds are in the key, so that the chart follows the sentence above it.
    queryKey: ["GET /gate/risks", question, runs, low, high],
    queryFn: ({ signal }) => api("GET /gate/risks", question, { signal }),
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={query} what="the bounds over time">
      {({ risks }) => {
        const points = risks.find((risk) => risk.policy === policy)?.points ?? [];
        if (points.length === 0 || at_most === null) return <p className="text-muted">No sampled run to draw yet.</p>;
        return (
          <figure className="min-w-0 space-y-2">
            <figcaption className="flex items-center gap-1.5 text-muted text-xs">
              <LineKey look={{ colour: "text-accent" }} />
              Bounds on the share of bad runs as the runs arrived, by today's scores and labels. Times are in UTC.
            </figcaption>
            <Chart points={points} limit={at_most} policy={policy} />
            <Disclosure summary="Table of the bounds">
              <Table label={`Bounds of ${policy}`} columns={COLUMNS} rows={points} />
            </Disclosure>
          </figure>
        );
      }}
    </Loaded>
  );
}

/** Points are spaced by runs and not by the clock, since an import brings thousands in one second. */
function Chart({ points, limit, policy }: { points: BoundsPoint[]; limit: number; policy: string }): ReactNode {
  const { low = 0, high = 1 } = points.at(-1) ?? {};
  // The first bounds span nearly everything, and would flatten the ones that matter.
  const needed = Math.max(low * 1.5, high < 1 ? high * 1.2 : 0);
  const top = Math.min(1, 4 * limit * Math.ceil(needed / (4 * limit) || 1));
  const labelOf = (index: number): [string, string] => {
    const { runs = 0, at = 0 } = points[index] ?? {};
    return [countOf(runs, "run"), formatPeriod(at, "hour")];
  };
  return (
    <ChartFrame
      label={`The bounds of ${policy} against its limit, over time. The table of the bounds holds the same figures.`}
      unit={labelOf}
      from={0}
      to={points.length}
      height={200}
      ticks={[0, 1, 2, 3, 4].map((quarter) => (top * quarter) / 4)}
      formatTick={(share) => `${formatShare(share)}${share === top && top < 1 ? "+" : ""}`}
      describe={(index) => {
        const point = points[index];
        return point && `${formatLowerBound(point.low)} to ${formatUpperBound(point.high)}`;
      }}
    >
      {(plot) => <Marks plot={plot} points={points} limit={limit} top={top} />}
    </ChartFrame>
  );
}

type MarksProps = { plot: Plot; points: BoundsPoint[]; limit: number; top: number };

function Marks({ plot: { x, y }, points, limit, top }: MarksProps): ReactNode {
  const [left, right] = [x(0), x(points.length)];
  const trace = (side: "low" | "high"): string[] =>
    points.flatMap((point, index) => {
      const places = [index === 0 && left, x(index + 0.5), index === points.length - 1 && right];
      return places.filter((place) => place !== false).map((place) => `${place},${y(Math.min(top, point[side]))}`);
    });
  // Along the top edge, a line would pass for a bound that lies there.
  const firstShown = points.findIndex(({ high }) => high <= top);
  const upper = firstShown < 0 ? [] : trace("high").slice(firstShown);
  return (
    <>
      <g className="text-accent" fill="none" stroke="currentColor" strokeLinejoin="round">
        <polygon
          points={[...trace("high"), ...trace("low").reverse()].join(" ")}
          fill="currentColor"
          stroke="none"
          opacity={0.13}
        />
        <polyline points={upper.join(" ")} strokeWidth={1.75} />
        <polyline points={trace("low").join(" ")} strokeWidth={1.75} />
      </g>
      <line
        x1={left}
        x2={right}
        y1={y(limit)}
        y2={y(limit)}
        strokeDasharray="5 4"
        strokeWidth={1.5}
        className="stroke-ink"
      />
      <text x={left + 6} y={y(limit) - 6} className="fill-ink font-medium">
        Limit {formatShare(limit)}
      </text>
    </>
  );
}
