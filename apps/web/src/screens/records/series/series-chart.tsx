import type { ReactNode } from "react";
import { Band, LineKey } from "@/ui/charts/band";
import { ChartFrame } from "@/ui/charts/chart-frame";
import { periodMs } from "@/ui/charts/periods";
import { formatNumber } from "@/ui/format";
import {
  estimateOf,
  formatInterval,
  formatScore,
  populationsOf,
  type Segment,
  type Series,
} from "./describe-series.ts";

const LEAST_PERIODS = 7;

type SeriesChartProps = { series: Series; segments: Segment[]; label?: string; title: string };

/** `segments` share a scale. Segments that share a period divide its width, so that the break falls between them. */
export function SeriesChart({ series, segments, label, title }: SeriesChartProps): ReactNode {
  const [first] = segments;
  if (!first) return null;
  const { measure } = first;
  const { min, max } = "min" in measure ? measure : { min: 0, max: 1 };
  const [step, to] = [periodMs(series.by), Date.parse(series.to)];
  const from = Math.max(Date.parse(series.from), Math.min(Date.parse(first.from), to - LEAST_PERIODS * step));

  const slotOf = (segment: Segment, start: string): { from: number; to: number } => {
    const sharing = segments.filter((one) => one.from <= start && start < one.to);
    const opening = sharing.filter((one) => one === sharing[0] || one.from === start);
    // Those that run side by side for longer, as after a backfill, overlay each other instead.
    const isHandover =
      opening.length === sharing.length &&
      sharing.slice(0, -1).every((one) => Date.parse(one.to) === Date.parse(start) + step);
    const [place, places] = isHandover ? [sharing.indexOf(segment), sharing.length] : [0, 1];
    return { from: Date.parse(start) + (step * place) / places, to: Date.parse(start) + (step * (place + 1)) / places };
  };

  const describe = (start: number): ReactNode => {
    const lines = segments.flatMap((segment) => {
      const point = segment.points.find((one) => Date.parse(one.from) === start);
      const number = series.segments.indexOf(segment) + 1;
      return populationsOf(segments).flatMap(({ key, name, look }) => {
        const value = point && estimateOf(point[key], label);
        if (!value) return [];
        return (
          <p key={`${number}${key}`} className="flex items-center gap-1.5">
            <LineKey look={look} />
            {segments.length > 1 && `#${number} `}
            {name} {formatScore(measure, value.estimate)} ({formatInterval(measure, value)}), n&nbsp;
            {formatNumber(point[key]?.n ?? 0)}
          </p>
        );
      });
    });
    return lines.length > 0 ? lines : null;
  };

  return (
    <ChartFrame
      label={`${title}. The tables below hold the same figures.`}
      unit={series.by}
      from={from}
      to={to}
      ticks={[0, 1, 2, 3, 4].map((quarter) => min + ((max - min) * quarter) / 4)}
      formatTick={(value) => ("min" in measure ? formatNumber(value) : formatScore(measure, value))}
      describe={describe}
    >
      {(plot) =>
        segments.map((segment) => {
          const number = series.segments.indexOf(segment) + 1;
          const left = plot.x(slotOf(segment, segment.from).from);
          return (
            <g key={number}>
              {populationsOf(segments)
                .toReversed()
                .map(({ key, look }) => {
                  const points = segment.points.flatMap((point) => {
                    const value = estimateOf(point[key], label);
                    return value ? { ...value, ...slotOf(segment, point.from) } : [];
                  });
                  return <Band key={key} plot={plot} points={points} look={look} />;
                })}
              {number > 1 && (
                <>
                  <line x1={left} x2={left} y1={16} y2={plot.bottom} strokeDasharray="3 3" className="stroke-ink" />
                  <text x={left} y={11} textAnchor="middle" className="fill-ink font-medium">
                    #{number}
                  </text>
                </>
              )}
            </g>
          );
        })
      }
    </ChartFrame>
  );
}
