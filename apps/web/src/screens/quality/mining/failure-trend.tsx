import type { ReactNode } from "react";
import type { RouteOutput } from "@/api/route-types";
import { useApi } from "@/client/hooks";
import { Card } from "@/ui/card";
import { ChartFrame } from "@/ui/charts/chart-frame";
import { formatPeriod, type PeriodUnit, periodMs } from "@/ui/charts/periods";
import { Disclosure } from "@/ui/disclosure";
import { formatNumber } from "@/ui/format";
import { Loaded } from "@/ui/states";
import { countColumn } from "@/ui/table/columns";
import { type Column, Table } from "@/ui/table/table";
import { Count } from "@/ui/values";

export type Traffic = { agent?: string; version?: string; environment?: string; from: string };
type Counts = RouteOutput<"GET /mining/failure-modes">;
type Period = Counts["periods"][number];

function failedIn({ failed, failure_modes }: Period, mode?: string): number {
  return mode ? (failure_modes.find(({ failure_mode }) => failure_mode === mode)?.executions ?? 0) : failed;
}

type FailureTrendProps = { traffic: Traffic; period: PeriodUnit; mode?: string; onMode: (mode: string) => void };

export function FailureTrend({ traffic, period, mode, onMode }: FailureTrendProps): ReactNode {
  const query = useApi("GET /mining/failure-modes", { ...traffic, period }, { keepPrevious: true });
  return (
    <Card title="Failure modes" description="Counts of what was found, not rates: judging more finds more.">
      <Loaded query={query} what="the failure modes">
        {(counts) => (
          <>
            <div className="grid gap-4 md:grid-cols-[14rem_minmax(0,1fr)]">
              <ul aria-label="Failure modes" className="min-w-0">
                {counts.failure_modes.map(({ failure_mode, executions }) => (
                  <li key={failure_mode}>
                    <button
                      type="button"
                      aria-pressed={failure_mode === mode}
                      onClick={() => onMode(failure_mode === mode ? "" : failure_mode)}
                      className="flex h-7 w-full items-center justify-between gap-3 rounded-md px-2 hover:bg-hover aria-pressed:bg-accent-soft aria-pressed:text-accent"
                    >
                      <span className="truncate">{failure_mode}</span> <Count value={executions} />
                    </button>
                  </li>
                ))}
              </ul>
              <Bars counts={counts} mode={mode} />
            </div>
            {counts.periods.length > 0 && (
              <Disclosure summary={`Figures by ${counts.period}`}>
                <Figures counts={counts} />
              </Disclosure>
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}

/** All failures, with those of the chosen mode in front. */
function Bars({ counts: { period, from, to, periods }, mode }: { counts: Counts; mode?: string }): ReactNode {
  const tick = Math.ceil(Math.max(1, ...periods.map(({ failed }) => failed)) / 4);
  const describe = (start: number): ReactNode => {
    const one = periods.find((some) => Date.parse(some.start) === start);
    if (!one) return null;
    return (
      <>
        <p>{`${formatNumber(one.failed)} failed, ${formatNumber(one.judged)} judged, ${formatNumber(one.executions)} received`}</p>
        {one.failure_modes.map(
          ({ failure_mode, executions }) =>
            executions > 0 && <p key={failure_mode}>{`${failure_mode}: ${formatNumber(executions)}`}</p>,
        )}
      </>
    );
  };
  return (
    <ChartFrame
      label={`Failed executions by ${period}. The table below holds the same figures.`}
      unit={period}
      from={Date.parse(from)}
      to={Date.parse(to)}
      height={196}
      ticks={[0, 1, 2, 3, 4].map((place) => place * tick)}
      formatTick={formatNumber}
      describe={describe}
    >
      {({ x, y, bottom }) =>
        periods.map((one) => {
          const left = x(Date.parse(one.start));
          const width = x(Date.parse(one.start) + periodMs(period)) - left;
          const bar = (count: number, className: string): ReactNode => (
            <rect
              x={left + width * 0.15}
              width={width * 0.7}
              y={y(count)}
              height={bottom - y(count)}
              className={className}
            />
          );
          return (
            <g key={one.start}>
              {mode && bar(one.failed, "fill-line-strong")}
              {bar(failedIn(one, mode), "fill-accent")}
            </g>
          );
        })
      }
    </ChartFrame>
  );
}

function Figures({ counts: { period, periods, failure_modes } }: { counts: Counts }): ReactNode {
  const columns: Column<Period>[] = [
    {
      header: "From (UTC)",
      cell: ({ start }) => <span className="whitespace-nowrap">{formatPeriod(start, period)}</span>,
    },
    countColumn("Received", ({ executions }) => executions),
    countColumn("Judged", ({ judged }) => judged),
    countColumn("Failed", ({ failed }) => failed),
    ...failure_modes
      .filter(({ executions }) => executions > 0)
      .map(({ failure_mode }) => countColumn<Period>(failure_mode, (one) => failedIn(one, failure_mode))),
  ];
  return (
    <Table label="Failures over time" columns={columns} rows={periods.toReversed()} rowKey={({ start }) => start} />
  );
}
