"use client";

import { Bell } from "lucide-react";
import type { ReactNode } from "react";
import { useApiList } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { Alert } from "@/client/resources";
import { NameFilter } from "@/screens/records/lists/name-filter";
import { versionsOf } from "@/screens/records/subjects/subject";
import { Page } from "@/ui/page";
import { NothingYet } from "@/ui/states";
import { timeColumn } from "@/ui/table/columns";
import { DataTable } from "@/ui/table/data-table";
import { CodeFilter, FilterChip } from "@/ui/table/filters";
import { Cell, type Column, LinkCell } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { TextLink } from "@/ui/text-link";
import { Count, Muted } from "@/ui/values";
import { AlertBadges, titleOf } from "./alert-parts.tsx";
import { WithdrawnAlerts } from "./withdrawn-alerts.tsx";

const COLUMNS: Column<Alert>[] = [
  {
    header: "Alert",
    cell: (alert) => (
      <LinkCell
        href={paths.alert(alert.id)}
        text={titleOf(alert)}
        title={titleOf(alert)}
        note={
          alert.kind === "model_change" ? (
            alert.models.join(" → ")
          ) : (
            <>
              <span className="@md:hidden">{`${alert.agent} ${alert.version ?? ""} · `}</span>
              {alert.bound ?? alert.policies.join(", ")}
            </>
          )
        }
      />
    ),
  },
  { header: "Status", cell: (alert) => <AlertBadges alert={alert} /> },
  {
    header: "Agent",
    hideBelow: "sm",
    cell: ({ agent, ...alert }) => (
      <Cell>
        {agent} <Muted>{agent ? (versionsOf(alert) ?? "every version") : "None"}</Muted>
      </Cell>
    ),
  },
  { header: "Evaluator", hideBelow: "md", cell: ({ evaluator }) => <Cell>{evaluator}</Cell> },
  {
    header: "Breaches",
    align: "right",
    hideBelow: "md",
    cell: ({ kind, breaches }) => (kind === "breach" ? <Count value={breaches} /> : <Muted>None</Muted>),
  },
  timeColumn("Opened", ({ opened_at }) => opened_at, { align: "right", hideBelow: "md" }),
];

export function AlertsScreen(): ReactNode {
  const list = useListState(["status", "action", "kind", "agent", "evaluator", "version", "withdrawn"]);

  // The sidebar leads to the open ones, and having none of those is good news, not a failed search.
  const isInbox = list.filters.status === "open" && Object.keys(list.filters).length === 1;
  const alerts = useApiList("GET /alerts", isInbox ? { ...list, isFiltered: false } : list);

  return (
    <Page
      title="Alerts"
      description="An alert stays open until someone resolves it with a reason. A block keeps its version from being promoted."
    >
      <WithdrawnAlerts list={list} />
      <DataTable
        label="Alerts"
        query={alerts}
        columns={COLUMNS}
        rowHref={({ id }) => paths.alert(id)}
        filters={
          <>
            <CodeFilter list={list} name="status" codes={["open", "resolved"]} />
            <CodeFilter list={list} name="action" codes={["alert", "block"]} />
            <CodeFilter list={list} name="kind" codes={["breach", "model_change", "rollout"]} />
            <NameFilter list={list} name="agent" sorted />
            <NameFilter list={list} name="evaluator" sorted />
            <FilterChip list={list} name="version" label="Version" />
            <FilterChip list={list} name="withdrawn" label="Withdrawn" />
          </>
        }
        empty={
          <NothingYet icon={Bell} title={isInbox ? "No open alerts" : "No alerts yet"}>
            One opens when a score breaches a <TextLink href={paths.policies()}>policy</TextLink>, or when a new model
            answers for an evaluator.
          </NothingYet>
        }
      />
    </Page>
  );
}
