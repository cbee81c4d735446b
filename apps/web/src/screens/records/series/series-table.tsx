import { formatShare } from "@crivo/core/values/numbers";
import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import { paths } from "@/client/paths";
import { formatPeriod, type PeriodUnit } from "@/ui/charts/periods";
import { formatNumber } from "@/ui/format";
import { type Column, Table } from "@/ui/table/table";
import { TextLink } from "@/ui/text-link";
import { Muted, Unknown } from "@/ui/values";
import {
  describeBreak,
  describeConditions,
  estimateOf,
  formatInterval,
  formatScore,
  GAPS,
  type Point,
  type PopulationKey,
  populationsOf,
  type Segment,
} from "./describe-series.ts";

/** A whole segment, or one of its periods. */
type SeriesRow = { number: number; segment: Segment; point: Point };

type SeriesTableProps = {
  of: "segments" | "periods";
  rows: SeriesRow[];
  unit: PeriodUnit;
  label?: string;
  /** The series' own filters, which every link to evaluations keeps. */
  filters: Record<string, string | undefined>;
};

export function SeriesTable({ of, rows, unit, label, filters }: SeriesTableProps): ReactNode {
  const columns: Column<SeriesRow>[] = [
    {
      header: of === "segments" ? "Segment" : "Period (UTC)",
      cell: ({ number, segment, point }) =>
        of === "periods" ? (
          <span className="whitespace-nowrap">
            {formatPeriod(point.from, unit)} <Muted>#{number}</Muted>
          </span>
        ) : (
          <div className="wrap-anywhere min-w-40 max-w-96">
            <p className="font-medium">
              #{number} from {formatPeriod(point.from, unit)}
              {segment.break_causes.length > 0 && <span className="text-warn"> · {describeBreak(segment)}</span>}
            </p>
            <p className="text-muted text-xs">{describeConditions(segment)}</p>
          </div>
        ),
    },
    ...populationsOf(rows.map(({ segment }) => segment)).map(({ key, name }) => ({
      header: name,
      cell: (row: SeriesRow) => <PopulationCell row={row} of={key} label={label} filters={filters} />,
    })),
  ];
  return (
    <Table
      label={of === "segments" ? "Segments" : "Periods"}
      columns={columns}
      rows={rows}
      rowKey={({ number, point }) => `${number} ${point.from}`}
    />
  );
}

type PopulationCellProps = Pick<SeriesTableProps, "label" | "filters"> & { row: SeriesRow; of: PopulationKey };

function PopulationCell({ row: { segment, point }, of, label, filters }: PopulationCellProps): ReactNode {
  const { measure } = segment;
  const population = point[of];
  if (!population) return null;
  const { n, unjudged, queued, executions } = population;
  if (executions + n + unjudged + queued === 0) return <Muted>No traffic</Muted>;

  const value = estimateOf(population, label);
  const gap = of === "all_traffic" && point.all_traffic.unknown_because;
  const link = (text: string, more: Record<string, string | null>): ReactNode => (
    <TextLink
      href={paths.evaluations({
        ...filters,
        evaluator_version: `${segment.evaluator_version}`,
        sampling_revision: `${segment.sampling_revision}`,
        received_from: point.from,
        received_to: point.to,
        ...(of === "all_traffic" ? { traffic: "true" } : { entry_path: of }),
        ...(of === "answered" && { entry_path: "feedback", superseded: "false" }),
        ...more,
      })}
    >
      {text}
    </TextLink>
  );
  const scored = { scored: measure.name, answering_model: segment.answering_model };
  return (
    <div className="min-w-36">
      {value ? (
        <p className="whitespace-nowrap">
          <span className="font-medium">{formatScore(measure, value.estimate)}</span>{" "}
          <Muted>{formatInterval(measure, value)}</Muted>
        </p>
      ) : (
        <p>
          <Unknown /> {gap && <span className="text-muted text-xs">{GAPS[gap]}</span>}
        </p>
      )}
      <p className="flex flex-wrap gap-x-2 text-muted text-xs/6">
        <span>
          {segment.unit === "step" ? link(countOf(n, "step"), scored) : link(`n ${formatNumber(n)}`, scored)} of{" "}
          {segment.unit === "execution"
            ? formatNumber(executions)
            : countOf(executions, segment.unit === "step" ? "run" : "conversation")}
        </span>
        {point.answered?.share != null && <span>{formatShare(point.answered.share)} answered</span>}
        {unjudged > 0 && link(`${formatNumber(unjudged)} unjudged`, { unscored: measure.name })}
        {queued > 0 && link(`${formatNumber(queued)} queued`, { status: "queued" })}
        {population.labels?.map(
          (one) =>
            one.count > 0 && (
              <span key={one.label}>
                {link(`${one.label}: ${formatNumber(one.count)}`, { ...scored, label: one.label })}
              </span>
            ),
        )}
      </p>
    </div>
  );
}
