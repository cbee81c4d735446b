"use client";

import { SIGNALS } from "@crivo/core/signals/signal";
import { Activity } from "lucide-react";
import type { ReactNode } from "react";
import { type RowOf, useApiList } from "@/client/hooks";
import { paths } from "@/client/paths";
import { OutcomeBadge, SignalBadges } from "@/screens/records/executions/badges";
import { NameFilter } from "@/screens/records/lists/name-filter";
import { pathToConversation } from "@/screens/records/subjects/subject";
import { Badge } from "@/ui/badge";
import { codeOptions } from "@/ui/form/controls";
import { Page } from "@/ui/page";
import { NothingYet } from "@/ui/states";
import { DataTable } from "@/ui/table/data-table";
import { FilterChip, SearchFilter, SelectFilter } from "@/ui/table/filters";
import { Cell, type Column, LinkCell } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { TextLink } from "@/ui/text-link";
import { Duration, Money, Muted, Time, Unknown } from "@/ui/values";
import { ImportDialog } from "./import-dialog.tsx";

const USUAL_OUTCOMES = ["success", "failure", "error", "timeout", "escalated", "unknown"];

const COLUMNS: Column<RowOf<"GET /executions">>[] = [
  { header: "Execution", cell: ({ id }) => <LinkCell href={paths.execution(id)} text={id} title={id} /> },
  {
    header: "Agent",
    hideBelow: "sm",
    cell: ({ agent, version }) => (
      <Cell>
        {agent} <Muted>{version}</Muted>
      </Cell>
    ),
  },
  {
    header: "Conversation",
    hideBelow: "md",
    cell: ({ id, conversation_id }) =>
      conversation_id === null ? (
        <Muted>None</Muted>
      ) : (
        <Cell>
          <TextLink quiet href={pathToConversation(conversation_id, id)}>
            {conversation_id}
          </TextLink>
        </Cell>
      ),
  },
  { header: "Environment", hideBelow: "lg", cell: ({ environment }) => <Cell>{environment ?? <Unknown />}</Cell> },
  {
    header: "Outcome",
    cell: ({ outcome, erased }) => (
      <span className="inline-flex flex-wrap gap-1">
        <OutcomeBadge value={outcome} />
        {erased && <Badge>Erased</Badge>}
      </span>
    ),
  },
  { header: "Signals", hideBelow: "md", cell: ({ signals }) => <SignalBadges signals={signals} /> },
  { header: "Latency", align: "right", hideBelow: "lg", cell: ({ latency_ms }) => <Duration value={latency_ms} /> },
  { header: "Cost", align: "right", hideBelow: "lg", cell: (row) => <Money value={row.cost_usd} /> },
  { header: "Received", align: "right", cell: (row) => <Time value={row.received_at} /> },
];

export function ExecutionsScreen(): ReactNode {
  const list = useListState([
    "q",
    "agent",
    "version",
    "environment",
    "outcome",
    "signal",
    "conversation_id",
    "from",
    "to",
  ]);
  const executions = useApiList("GET /executions", list);

  return (
    <Page
      title="Executions"
      description="Every run that your agents have sent, judged or not."
      actions={<ImportDialog />}
    >
      <DataTable
        label="Executions"
        query={executions}
        columns={COLUMNS}
        rowHref={({ id }) => paths.execution(id)}
        filters={
          <>
            <SearchFilter list={list} name="q" label="Search" placeholder="Search ids" />
            <NameFilter list={list} name="agent" sorted />
            <NameFilter list={list} name="environment" all="Any environment" />
            <SelectFilter list={list} name="outcome" label="Outcome" options={USUAL_OUTCOMES} />
            <SelectFilter
              list={list}
              name="signal"
              label="Signal"
              all="Any signal, or none"
              options={codeOptions(SIGNALS)}
            />
            <FilterChip list={list} name="conversation_id" label="Conversation" />
            <FilterChip list={list} name="version" label="Version" />
            <FilterChip list={list} name="from" label="From" />
            <FilterChip list={list} name="to" label="Before" />
          </>
        }
        empty={
          <NothingYet icon={Activity} title="No executions yet">
            The <TextLink href={paths.home()}>Overview</TextLink> shows how to send the first.
          </NothingYet>
        }
      />
    </Page>
  );
}
