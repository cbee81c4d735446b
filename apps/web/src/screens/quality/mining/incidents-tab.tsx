"use client";

import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { type RowOf, useApiList } from "@/client/hooks";
import { paths } from "@/client/paths";
import { titleOf } from "@/screens/pipeline/alerts/alert-parts";
import { MakeCaseButton, pathToCaseOf } from "@/screens/records/cases/case-links";
import { ActionBadge } from "@/ui/badge";
import { codeOptions } from "@/ui/form/options";
import { NothingYet } from "@/ui/states";
import { DataTable } from "@/ui/table/data-table";
import { SelectFilter } from "@/ui/table/filters";
import { Cell, type Column } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { TextLink } from "@/ui/text-link";
import { Muted, Time } from "@/ui/values";

const COLUMNS: Column<RowOf<"GET /mining/incidents">>[] = [
  {
    id: "alert",
    header: "Alert",
    cell: (alert) => (
      <Cell note={`${alert.agent} ${alert.version ?? ""}${alert.message ? `: ${alert.message}` : ""}`}>
        <TextLink quiet href={paths.alert(alert.id)} title={titleOf(alert)} className="font-medium">
          {titleOf(alert)}
        </TextLink>
      </Cell>
    ),
  },
  { id: "action", header: "Action", hideBelow: "sm", cell: ({ action }) => <ActionBadge value={action} /> },
  {
    id: "resolution",
    header: "Resolution",
    hideBelow: "md",
    cell: ({ resolution }) => <Cell note={resolution?.by.name}>{resolution?.reason}</Cell>,
  },
  {
    id: "resolved_at",
    header: "Resolved",
    align: "right",
    hideBelow: "md",
    cell: ({ resolution }) => (
      <Muted>
        <Time value={resolution?.at} />
      </Muted>
    ),
  },
  { id: "case", header: "Case", align: "right", cell: (alert) => <MakeCaseButton small href={pathToCaseOf(alert)} /> },
];

export function IncidentsTab({ agent }: { agent?: string }): ReactNode {
  const list = useListState(["action"], "incidents_");
  const actions = codeOptions(["alert", "block"]);
  return (
    <>
      <p className="text-muted">Resolved alerts that have no case yet, of any age and environment.</p>
      <DataTable
        label="Incidents"
        list={list}
        query={useApiList("GET /mining/incidents", list, { agent, has_case: false })}
        columns={COLUMNS}
        rowKey={({ id }) => id}
        rowHref={({ id }) => paths.alert(id)}
        filters={<SelectFilter list={list} name="action" label="Action" all="Any action" options={actions} />}
        empty={<NothingYet icon={CircleCheck} title="No resolved incident lacks a case" />}
      />
    </>
  );
}
