import { formatShare } from "@crivo/core/values/numbers";
import type { ReactNode } from "react";
import type { RouteInput } from "@/api/route-types";
import { type RowOf, useApiList } from "@/client/hooks";
import { paths } from "@/client/paths";
import { pathToSubject } from "@/screens/records/subjects/subject";
import { SubjectCell } from "@/screens/records/subjects/subject-cell";
import { Badge, badgeFor } from "@/ui/badge";
import { Section } from "@/ui/page";
import { NothingYet } from "@/ui/states";
import { DataTable } from "@/ui/table/data-table";
import { CodeFilter, FilterChip, SelectFilter } from "@/ui/table/filters";
import { Cell, type Column } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { Muted, Unknown } from "@/ui/values";
import { CASES_ID } from "./confusion-matrix.tsx";
import { SELECTION_WORDS } from "./figures.tsx";

export type Subject = Omit<RouteInput<"GET /evaluators/{name}/calibration">, "slice_by">;
type Case = RowOf<"GET /evaluators/{name}/calibration/cases">;

const ResultBadge = badgeFor({ mistake: "bad", unjudged: "warn", agreed: "good" });

const hrefOf = (row: Case): string => (row.evaluation_id ? paths.evaluation(row.evaluation_id) : pathToSubject(row));

const COLUMNS: Column<Case>[] = [
  {
    header: "Execution",
    cell: (row) => <SubjectCell subject={row} href={hrefOf(row)} note={SELECTION_WORDS[row.selection]} />,
  },
  {
    header: "Result",
    cell: ({ result, missed_severe }) =>
      missed_severe ? <Badge tone="bad">Missed severe</Badge> : <ResultBadge value={result} />,
  },
  { header: "People", cell: (row) => <Cell note={row.human_rationale}>{String(row.human)}</Cell> },
  {
    header: "Judge",
    cell: ({ judge, is_error, judge_rationale }) => (
      <Cell note={judge_rationale}>
        {judge === null ? <Muted>{is_error ? "Error" : "Abstained"}</Muted> : String(judge)}
      </Cell>
    ),
  },
  {
    header: "Confidence",
    align: "right",
    hideBelow: "md",
    cell: ({ confidence }) => (confidence === null ? <Unknown /> : formatShare(confidence)),
  },
];

export function CasesTable({ subject }: { subject: Subject }): ReactNode {
  const list = useListState(["human", "judge", "result", "missed_severe"], "cases_");
  const query = useApiList("GET /evaluators/{name}/calibration/cases", list, subject);
  return (
    <div id={CASES_ID} className="scroll-mt-16">
      <Section title="Cases, confident mistakes first">
        <DataTable
          label="Cases"
          query={query}
          columns={COLUMNS}
          rowKey={({ execution_id, step }) => JSON.stringify([execution_id, step?.id])}
          rowHref={hrefOf}
          filters={
            <>
              <CodeFilter list={list} name="result" codes={["mistake", "unjudged", "agreed"]} />
              <SelectFilter
                list={list}
                name="missed_severe"
                label="Severity"
                options={[{ value: "true", label: "Missed severe" }]}
              />
              <FilterChip list={list} name="human" label="People" />
              <FilterChip list={list} name="judge" label="Judge" />
            </>
          }
          empty={<NothingYet title="No such labels yet" />}
        />
      </Section>
    </div>
  );
}
