import { ChartLine } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type RowOf, useApi, useApiAll } from "@/client/hooks";
import { NameFilter } from "@/screens/records/lists/name-filter";
import { Card } from "@/ui/card";
import { type PeriodUnit, periodMs } from "@/ui/charts/periods";
import { type Option, Select } from "@/ui/form/controls";
import { Loaded, NothingYet } from "@/ui/states";
import { SelectFilter } from "@/ui/table/filters";
import { useListState } from "@/ui/table/use-list-state";
import { useUrlState } from "@/ui/use-url-state";
import { SeriesView } from "./series-view.tsx";

type Subject = RowOf<"GET /series/subjects">;
type Range = { value: string; label: string; by: PeriodUnit; periods: number };

const USUAL_RANGE: Range = { value: "30d", label: "30 days", by: "day", periods: 30 };
const RANGES: Range[] = [
  { value: "24h", label: "24 hours", by: "hour", periods: 24 },
  { value: "7d", label: "7 days, by hour", by: "hour", periods: 7 * 24 },
  USUAL_RANGE,
  { value: "90d", label: "90 days", by: "day", periods: 90 },
  { value: "365d", label: "A year", by: "day", periods: 365 },
];
const PREFIX = "series_";

/** The series of one agent, with a choice of evaluator, or of one evaluator, with a choice of agent. */
export function SeriesCard({
  takesFeedback,
  ...owner
}: ({ agent: string } | { evaluator: string }) & { takesFeedback?: boolean }): ReactNode {
  const subjects = useApiAll("GET /series/subjects", owner);
  const about = takesFeedback
    ? "Of the runs that got feedback."
    : "All traffic weights the sampled and the always judged by their real shares.";
  return (
    <Card flush title="Scores over time" description={`With 95% intervals. ${about}`}>
      <Loaded query={subjects} what="the series">
        {([first, ...others]) =>
          first ? (
            <ChosenSeries subjects={[first, ...others]} choose={"agent" in owner ? "evaluator" : "agent"} />
          ) : (
            <NothingYet icon={ChartLine} title="No scores yet">
              A series begins with the first sweep or backfill that finds executions to judge.
            </NothingYet>
          )
        }
      </Loaded>
    </Card>
  );
}

type ChosenSeriesProps = { subjects: [Subject, ...Subject[]]; choose: "agent" | "evaluator" };

function ChosenSeries({ subjects, choose }: ChosenSeriesProps): ReactNode {
  const [query, setQuery] = useUrlState();
  const chosen = (name: string): string | null => query.get(PREFIX + name);
  const list = useListState(["version", "environment"], PREFIX);
  const [openedAt] = useState(Date.now);

  const subject = subjects.find((one) => one[choose] === chosen(choose)) ?? subjects[0];
  const measure = subject.measures.find((name) => name === chosen("measure")) ?? subject.measures[0] ?? "";
  const { by, periods, value: range } = RANGES.find(({ value }) => value === chosen("range")) ?? USUAL_RANGE;
  const filters = { agent: subject.agent, evaluator: subject.evaluator, ...list.filters };
  const from = new Date(openedAt - (periods - 1) * periodMs(by)).toISOString();
  const series = useApi("GET /series", { ...filters, measure, by, from });

  const segments = series.data?.segments.toReversed() ?? [];
  const labels = [
    ...new Set(segments.flatMap(({ measure }) => ("labels" in measure ? measure.labels.toReversed() : []))),
  ];
  const label = labels.find((one) => one === chosen("label")) ?? labels[0];

  const select = (name: string, title: string, value: string, options: Option[]): ReactNode => (
    <Select
      aria-label={title}
      value={value}
      options={options}
      onChange={({ target }) => setQuery({ [PREFIX + name]: target.value })}
      className="max-sm:flex-[1_1_40%] sm:max-w-44"
    />
  );
  const names = subjects.map((one) => one[choose]);
  return (
    <>
      <div className="flex flex-wrap gap-2 p-4">
        {select(choose, `Series ${choose}`, subject[choose], names)}
        {select("measure", "Series measure", measure, subject.measures)}
        {label !== undefined && select("label", "Series label", label, labels)}
        <SelectFilter list={list} name="version" label="Series version" all="All versions" options={subject.versions} />
        <NameFilter list={list} name="environment" label="Series environment" />
        {select("range", "Series range", range, RANGES)}
      </div>
      <Loaded query={series} what="the series">
        {(data) =>
          data.segments.length > 0 ? (
            <SeriesView series={data} label={label} filters={filters} />
          ) : (
            <NothingYet icon={ChartLine} title="No traffic matches">
              Try a longer range or fewer filters.
            </NothingYet>
          )
        }
      </Loaded>
    </>
  );
}
