import { DAY_MS } from "@crivo/core/time/durations";
import { countOf } from "@crivo/core/values/text";
import { Coins } from "lucide-react";
import type { ReactNode } from "react";
import type { RouteOutput } from "@/api/route-types";
import { useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import { Card } from "@/ui/card";
import { ChartFrame } from "@/ui/charts/chart-frame";
import { formatPeriod } from "@/ui/charts/periods";
import { Disclosure } from "@/ui/disclosure";
import { formatMoney } from "@/ui/format";
import { Loaded, NothingYet } from "@/ui/states";
import { countColumn } from "@/ui/table/columns";
import { Cell, Table } from "@/ui/table/table";
import { TextLink } from "@/ui/text-link";
import { Money, Muted, Unknown } from "@/ui/values";

type Report = RouteOutput<"GET /spend">;
type Spend = Report["total"];
type Owner = { agent?: string; evaluator?: string };

/** What judging cost in the last 30 days, for the organization or for one agent or evaluator. */
export function SpendCard(owner: Owner): ReactNode {
  const report = useApi("GET /spend", owner);
  return (
    <Card
      flush
      title="Spend"
      description="What judges cost in the last 30 days, failed calls included. Days are in UTC."
    >
      <Loaded query={report} what="the spend">
        {(data) =>
          data.total.calls > 0 ? (
            <SpendReport report={data} owner={owner} />
          ) : (
            <NothingYet icon={Coins} title="No judge was called" />
          )
        }
      </Loaded>
    </Card>
  );
}

/** Unpriced calls are never shown as free. */
export function Cost({ spend: { calls, unpriced_calls, known_cost_usd } }: { spend: Spend }): ReactNode {
  if (unpriced_calls === 0) return <Money value={known_cost_usd} />;
  return (
    <>
      {unpriced_calls === calls ? <Unknown /> : <Money value={known_cost_usd} />}{" "}
      <span className="font-normal text-warn text-xs">
        {unpriced_calls < calls && "+ "}
        {countOf(unpriced_calls, "unpriced call")}
      </span>
    </>
  );
}

function SpendReport({ report, owner }: { report: Report; owner: Owner }): ReactNode {
  const named = (key: keyof Owner, name: string | null): ReactNode =>
    name === null ? (
      <Muted>Test runs</Muted>
    ) : (
      <TextLink quiet href={paths.evaluations({ ...owner, [key]: name, from: report.from })}>
        {name}
      </TextLink>
    );
  return (
    <>
      <div className="space-y-1 p-4">
        <p>
          <span className="font-semibold text-lg">
            <Cost spend={report.total} />
          </span>{" "}
          <Muted>{countOf(report.total.calls, "call")} in all</Muted>
        </p>
        <SpendChart report={report} />
        <Disclosure summary="Table by day">
          <SpendTable header="Day" rows={report.by_day} name={({ day }) => day} />
        </Disclosure>
      </div>
      <div className="grid border-t lg:auto-cols-fr lg:grid-flow-col lg:divide-x">
        {!owner.evaluator && (
          <SpendTable header="Evaluator" rows={report.by_evaluator} name={(row) => named("evaluator", row.evaluator)} />
        )}
        {!owner.agent && <SpendTable header="Agent" rows={report.by_agent} name={(row) => named("agent", row.agent)} />}
      </div>
    </>
  );
}

function SpendChart({ report }: { report: Report }): ReactNode {
  const most = Math.max(...report.by_day.map(({ known_cost_usd }) => Number(known_cost_usd))) || 1;
  const power = 10 ** Math.floor(Math.log10(most));
  const top = Math.ceil(most / power) * power;
  return (
    <ChartFrame
      label="Known cost by day. The table by day holds the same figures."
      unit="day"
      from={Date.parse(report.from)}
      to={Date.parse(report.to)}
      height={150}
      ticks={[0, top / 2, top]}
      formatTick={(value) => formatMoney(`${value}`)}
      describe={(start) => {
        const spend = report.by_day.find(({ day }) => Date.parse(day) === start);
        return spend && <Cost spend={spend} />;
      }}
    >
      {({ x, y, bottom }) =>
        report.by_day.map(({ day, known_cost_usd, unpriced_calls }) => {
          const [start, height] = [Date.parse(day), bottom - y(Number(known_cost_usd))];
          const width = x(start + DAY_MS) - x(start);
          return (
            <g key={day}>
              <rect
                x={x(start) + width * 0.15}
                y={bottom - height}
                width={width * 0.7}
                height={height}
                rx={1.5}
                className="fill-accent-solid"
              />
              {unpriced_calls > 0 && (
                <text
                  x={x(start) + width / 2}
                  y={bottom - height - 4}
                  textAnchor="middle"
                  className="fill-warn font-semibold"
                >
                  <title>{`${formatPeriod(start, "day")}: ${countOf(unpriced_calls, "unpriced call")}`}</title>?
                </text>
              )}
            </g>
          );
        })
      }
    </ChartFrame>
  );
}

type SpendTableProps<Row> = { header: string; rows: Row[]; name: (row: Row) => ReactNode };

function SpendTable<Row extends Spend>({ header, rows, name }: SpendTableProps<Row>): ReactNode {
  return (
    <Table
      label={`Spend by ${header.toLowerCase()}`}
      rows={rows}
      rowKey={(row) => `${rows.indexOf(row)}`}
      columns={[
        { header, cell: (row) => <Cell>{name(row)}</Cell> },
        countColumn<Row>("Calls", ({ calls }) => calls),
        { header: "Cost", align: "right", cell: (row) => <Cost spend={row} /> },
      ]}
    />
  );
}
