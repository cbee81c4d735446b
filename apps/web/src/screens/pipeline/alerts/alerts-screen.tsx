"use client";

import { Bell } from "lucide-react";
import type { ReactNode } from "react";
import { useApiList, useNames } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { Alert } from "@/client/resources";
import { codeOptions } from "@/ui/form/options";
import { Page } from "@/ui/page";
import { NothingYet } from "@/ui/states";
import { DataTable } from "@/ui/table/data-table";
import { FilterChip, SelectFilter } from "@/ui/table/filters";
import { Cell, type Column } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { TextLink } from "@/ui/text-link";
import { Count, Muted, Time } from "@/ui/values";
import { AlertBadges, titleOf } from "./alert-parts.tsx";

const COLUMNS: Column<Alert>[] = [
  {
    id: "alert",
    header: "Alert",
    cell: (alert) => (
      <Cell
        note={
          alert.kind === "model_change" ? (
            alert.models.join(" → ")
          ) : (
            <>
              <span className="@md:hidden">{`${alert.agent} ${alert.version ?? ""} · `}</span>
              {alert.policies.join(", ")}
            </>
          )
        }
      >
        <TextLink quiet href={paths.alert(alert.id)} title={titleOf(alert)} className="font-medium">
          {titleOf(alert)}
        </TextLink>
      </Cell>
    ),
  },
  { id: "status", header: "Status", cell: (alert) => <AlertBadges alert={alert} /> },
  {
    id: "agent",
    header: "Agent",
    hideBelow: "sm",
    cell: ({ agent, version }) => (
      <Cell>
        {agent} <Muted>{agent ? (version ?? "every version") : "None"}</Muted>
      </Cell>
    ),
  },
  { id: "evaluator", header: "Evaluator", hideBelow: "md", cell: ({ evaluator }) => <Cell>{evaluator}</Cell> },
  {
    id: "breaches",
    header: "Breaches",
    align: "right",
    hideBelow: "md",
    cell: ({ kind, breaches }) => (kind === "breach" ? <Count value={breaches} /> : <Muted>None</Muted>),
  },
  {
    id: "opened_at",
    header: "Opened",
    align: "right",
    hideBelow: "md",
    cell: ({ opened_at }) => (
      <Muted>
        <Time value={opened_at} />
      </Muted>
    ),
  },
];

export function AlertsScreen(): ReactNode {
  const list = useListState(["status", "action", "kind", "agent", "evaluator", "version"]);
  const alerts = useApiList("GET /alerts", list);
  const agents = useNames("GET /agents", {});
  const evaluators = useNames("GET /evaluators", { include_retired: true });
  // The sidebar leads to the open ones, and having none of those is good news, not a failed search.
  const isInbox = list.filters.status === "open" && Object.keys(list.filters).length === 1;

  return (
    <Page
      title="Alerts"
      description="An alert stays open until someone resolves it with a reason. A block keeps its version from being promoted."
    >
      <DataTable
        label="Alerts"
        list={isInbox ? { ...list, isFiltered: false } : list}
        query={alerts}
        columns={COLUMNS}
        rowKey={({ id }) => id}
        rowHref={({ id }) => paths.alert(id)}
        filters={
          <>
            <SelectFilter
              list={list}
              name="status"
              label="Status"
              all="Any status"
              options={codeOptions(["open", "resolved"])}
            />
            <SelectFilter
              list={list}
              name="action"
              label="Action"
              all="Any action"
              options={codeOptions(["alert", "block"])}
            />
            <SelectFilter
              list={list}
              name="kind"
              label="Kind"
              all="Any kind"
              options={codeOptions(["breach", "model_change", "rollout"])}
            />
            <SelectFilter list={list} name="agent" label="Agent" all="All agents" options={agents.sort()} />
            <SelectFilter
              list={list}
              name="evaluator"
              label="Evaluator"
              all="All evaluators"
              options={evaluators.sort()}
            />
            <FilterChip list={list} name="version" label="Version" />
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
