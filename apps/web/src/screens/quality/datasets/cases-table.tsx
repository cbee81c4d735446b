import { SEVERITIES } from "@crivo/core/datasets/vocabulary";
import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import type { RouteOutput } from "@/api/route-types";
import { exportUrl } from "@/client/api";
import { type RowOf, useApiList } from "@/client/hooks";
import { paths } from "@/client/paths";
import { useCan } from "@/client/session";
import { Badge, RiskBadge } from "@/ui/badge";
import { humanize } from "@/ui/format";
import { Notice } from "@/ui/notice";
import { NothingYet } from "@/ui/states";
import { DataTable } from "@/ui/table/data-table";
import { CodeFilter, SearchFilter, SelectFilter } from "@/ui/table/filters";
import { Cell, type Column } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { TextLink } from "@/ui/text-link";
import { splitOptions } from "./split-options.ts";

const KEY = "GET /datasets/{name}/cases";
type Row = RowOf<typeof KEY>;

type CasesTableProps = { dataset: RouteOutput<"GET /datasets/{name}">; version?: string };

export function CasesTable({ dataset, version }: CasesTableProps): ReactNode {
  const { name, counts, slices } = dataset;
  const list = useListState(["q", "split", "severity", "slice", "unverified"]);
  const query = useApiList(KEY, list, { name, version, brief: true });
  const hasHoldout = useCan("holdout:read");
  const hrefOf = ({ id }: Row): string => paths.datasetCase(name, id, { version });

  const columns: Column<Row>[] = [
    {
      header: "Case",
      cell: (row) => (
        <Cell
          note={
            row.generated_by && (
              <Badge tone={row.verified ? "good" : "warn"}>{row.verified ? "Verified" : "Not verified"}</Badge>
            )
          }
        >
          <TextLink quiet href={hrefOf(row)} title={row.id} className="block truncate font-medium">
            {row.id}
          </TextLink>
        </Cell>
      ),
    },
    {
      header: "Goal",
      cell: ({ user_goal }) => <p className="wrap-anywhere line-clamp-2 max-w-xl">{String(user_goal)}</p>,
    },
    { header: "Split", cell: ({ split }) => humanize(split) },
    { header: "Severity", hideBelow: "md", cell: ({ severity }) => severity && <RiskBadge value={severity} /> },
    { header: "Slices", hideBelow: "md", cell: (row) => <Cell>{row.slices?.join(", ")}</Cell> },
  ];
  return (
    <>
      {!hasHoldout && counts.holdout > 0 && (
        <Notice
          title={`The holdout's ${countOf(counts.holdout, "case")} ${counts.holdout === 1 ? "is" : "are"} hidden from you`}
        >
          They test a version only while its makers haven't seen them. An admin can grant holdout access.
        </Notice>
      )}
      <DataTable
        label="Cases"
        // The table shows the start of each case; an export holds all of it.
        query={{ ...query, exportUrl: (format) => exportUrl(KEY, { ...list.params, name, version }, format) }}
        columns={columns}
        rowHref={hrefOf}
        filters={
          <>
            <SearchFilter list={list} name="q" label="Search cases" />
            <SelectFilter list={list} name="split" label="Split" all="All splits" options={splitOptions(hasHoldout)} />
            <CodeFilter list={list} name="severity" codes={SEVERITIES} />
            <SelectFilter list={list} name="slice" label="Slice" all="All slices" options={slices} />
            <SelectFilter
              list={list}
              name="unverified"
              label="Verification"
              all="Verified or not"
              options={[{ value: "true", label: "Not verified" }]}
            />
          </>
        }
        empty={
          <NothingYet title={counts.cases > 0 ? "No cases outside the holdout" : "No cases yet"}>
            Upload a file with the columns id and user_goal, or write a case here.
          </NothingYet>
        }
      />
    </>
  );
}
