import type { ReactNode } from "react";
import { LineKey } from "@/ui/charts/band";
import { Disclosure } from "@/ui/disclosure";
import { populationsOf, type Segment, type Series } from "./describe-series.ts";
import { SeriesChart } from "./series-chart.tsx";
import { SeriesTable } from "./series-table.tsx";

type SeriesViewProps = { series: Series; label?: string; filters: Record<string, string | undefined> };

/** What a segment's axis shows. A new evaluator version may change it, and then needs a chart of its own. */
function describeAxis({ measure }: Segment, label: string | undefined): string {
  if (measure.type === "label") return `Share of ${measure.name} labelled “${label}”`;
  const better = `${measure.better} is better`;
  if (measure.type === "boolean") return `Share with ${measure.name} true, ${better}`;
  return `Mean ${measure.name}, from ${measure.min} to ${measure.max}, ${better}`;
}

export function SeriesView({ series, label, filters }: SeriesViewProps): ReactNode {
  const titles = [...new Set(series.segments.map((segment) => describeAxis(segment, label)))];
  const segments = series.segments.map((segment, index) => ({ number: index + 1, segment, point: segment })).reverse();
  const periods = segments.flatMap((row) => row.segment.points.toReversed().map((point) => ({ ...row, point })));
  const table = { unit: series.by, label, filters };
  return (
    <>
      {titles.map((title) => (
        <figure key={title} className="space-y-1 px-4 pb-3">
          <figcaption className="flex flex-wrap items-center gap-x-4 gap-y-1 text-xs">
            <span className="wrap-anywhere mr-auto font-medium">{title}</span>
            {populationsOf(series.segments).map(({ key, name, look }) => (
              <span key={key} className="flex items-center gap-1.5 text-muted">
                <LineKey look={look} />
                {name}
              </span>
            ))}
          </figcaption>
          <SeriesChart
            series={series}
            segments={series.segments.filter((segment) => describeAxis(segment, label) === title)}
            label={label}
            title={title}
          />
        </figure>
      ))}
      <SeriesTable of="segments" rows={segments} {...table} />
      <div className="border-t p-4">
        <Disclosure summary={`Table by ${series.by}`}>
          <SeriesTable of="periods" rows={periods} {...table} />
        </Disclosure>
      </div>
    </>
  );
}
