import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { type RowOf, useApiList } from "@/client/hooks";
import { paths } from "@/client/paths";
import { titleOf } from "@/screens/pipeline/alerts/alert-parts";
import { MakeCaseButton, pathToCaseOf } from "@/screens/records/cases/case-links";
import { ActionBadge } from "@/ui/badge";
import { NothingYet } from "@/ui/states";
import { timeColumn } from "@/ui/table/columns";
import { DataTable } from "@/ui/table/data-table";
import { CodeFilter } from "@/ui/table/filters";
import { Cell, type Column, LinkCell } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";

const COLUMNS: Column<RowOf<"GET /mining/incidents">>[] = [
  {
    header: "Alert",
    cell: (alert) => (
      <LinkCell
        href={paths.alert(alert.id)}
        text={titleOf(alert)}
        title={titleOf(alert)}
        note={`${alert.agent} ${alert.version ?? ""}${alert.message ? `: ${alert.message}` : ""}`}
      />
    ),
  },
  { header: "Action", hideBelow: "sm", cell: ({ action }) => <ActionBadge value={action} /> },
  {
    header: "Resolution",
    hideBelow: "md",
    cell: ({ resolution }) => <Cell note={resolution?.by.name}>{resolution?.reason}</Cell>,
  },
  timeColumn("Resolved", ({ resolution }) => resolution?.at, { align: "right", hideBelow: "md" }),
  { header: "Case", align: "right", cell: (alert) => <MakeCaseButton small href={pathToCaseOf(alert)} /> },
];

export function IncidentsTab({ agent }: { agent?: string }): ReactNode {
  const list = useListState(["action"], "incidents_");

  return (
    <>
      <p className="text-muted">Resolved alerts that have no case yet, of any age and environment.</p>
      <DataTable
        label="Incidents"
        query={useApiList("GET /mining/incidents", list, { agent, has_case: false })}
        columns={COLUMNS}
        rowHref={({ id }) => paths.alert(id)}
        filters={<CodeFilter list={list} name="action" codes={["alert", "block"]} />}
        empty={<NothingYet icon={CircleCheck} title="No resolved incident lacks a case" />}
      />
    </>
  );
}
