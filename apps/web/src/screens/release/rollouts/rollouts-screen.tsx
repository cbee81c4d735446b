"use client";

import { formatShare } from "@crivo/core/values/numbers";
import { Split } from "lucide-react";
import type { ReactNode } from "react";
import { type RowOf, useApiList } from "@/client/hooks";
import { paths } from "@/client/paths";
import { useCan } from "@/client/session";
import { NameFilter } from "@/screens/records/lists/name-filter";
import { NewLink } from "@/ui/button";
import { humanize } from "@/ui/format";
import { Page } from "@/ui/page";
import { NothingYet } from "@/ui/states";
import { DataTable } from "@/ui/table/data-table";
import { CodeFilter } from "@/ui/table/filters";
import { Cell, type Column, LinkCell } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { Time } from "@/ui/values";
import { RolloutBadge, titleOf } from "./rollout-parts.tsx";

const COLUMNS: Column<RowOf<"GET /rollouts">>[] = [
  {
    header: "Rollout",
    cell: (row) => (
      <LinkCell
        href={paths.rollout(row.id)}
        text={titleOf(row)}
        note={`${row.agent}, replacing ${row.stable_version}`}
      />
    ),
  },
  {
    header: "Status",
    cell: ({ status, stop }) => (
      <Cell note={stop && humanize(stop.cause)}>
        <RolloutBadge value={status} />
      </Cell>
    ),
  },
  {
    header: "Stage",
    hideBelow: "sm",
    cell: ({ status, stage, step }) =>
      status === "completed" ? <Cell>Full</Cell> : <Cell note={`Step ${step}`}>{humanize(stage)}</Cell>,
  },
  { header: "Share", align: "right", hideBelow: "sm", cell: ({ share }) => formatShare(share) },
  {
    header: "Started",
    hideBelow: "md",
    cell: ({ started_at, started_by }) => (
      <Cell note={started_by}>
        <Time value={started_at} />
      </Cell>
    ),
  },
];

export function RolloutsScreen(): ReactNode {
  const list = useListState(["agent", "status"]);
  const query = useApiList("GET /rollouts", list);
  return (
    <Page
      title="Rollouts"
      description="A version meets real traffic a step at a time. Clear harm sets its share to zero."
      actions={
        useCan("promote") && <NewLink href={paths.newRollout({ agent: list.filters.agent })}>New rollout</NewLink>
      }
    >
      <DataTable
        label="Rollouts"
        query={query}
        columns={COLUMNS}
        rowHref={({ id }) => paths.rollout(id)}
        filters={
          <>
            <NameFilter list={list} name="agent" />
            <CodeFilter list={list} name="status" codes={["running", "completed", "stopped"]} />
          </>
        }
        empty={
          <NothingYet icon={Split} title="No rollouts yet">
            Start one for a version that passes the gate. Your agent follows it through either SDK.
          </NothingYet>
        }
      />
    </Page>
  );
}
