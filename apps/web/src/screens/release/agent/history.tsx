"use client";

import { countOf } from "@crivo/core/values/text";
import { History as HistoryIcon } from "lucide-react";
import type { ReactNode } from "react";
import { type RowOf, useApiList } from "@/client/hooks";
import { paths } from "@/client/paths";
import { Badge, badgeFor, VerdictBadge } from "@/ui/badge";
import { humanize } from "@/ui/format";
import { NothingYet } from "@/ui/states";
import { DataTable } from "@/ui/table/data-table";
import { Cell, type Column } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { Tabs } from "@/ui/tabs";
import { TextLink } from "@/ui/text-link";
import { Count, Muted, Time } from "@/ui/values";
import { ManifestDialog } from "./manifest-dialog.tsx";

type Move = RowOf<"GET /promotions">;
type Decision = RowOf<"GET /gate/decisions">;
type Version = RowOf<"GET /agents/{name}/versions">;

const MoveBadge = badgeFor({ promotion: "good", rollback: "warn", undo: "neutral", override: "warn" }, true);

function Route({ version, to, decision }: { version: string; to: string; decision: string | null }): ReactNode {
  const words = (
    <>
      <span className="font-medium">{version}</span> <Muted>to</Muted> {to}
    </>
  );
  return (
    <Cell>
      {decision ? (
        <TextLink quiet href={paths.decision(decision)}>
          {words}
        </TextLink>
      ) : (
        words
      )}
    </Cell>
  );
}

const WHEN: Column<{ created_at: string }> = {
  id: "when",
  header: "When",
  align: "right",
  cell: ({ created_at }) => (
    <Muted>
      <Time value={created_at} />
    </Muted>
  ),
};

const MOVE_COLUMNS: Column<Move>[] = [
  { id: "route", header: "Version", cell: (move) => <Route {...move} decision={move.decision_id} /> },
  { id: "kind", header: "Move", cell: ({ kind }) => <MoveBadge value={kind} /> },
  {
    id: "reason",
    header: "Reason",
    hideBelow: "sm",
    cell: ({ kind, reason, open_blocks }) => (
      <div className="wrap-anywhere max-w-md">
        {reason ?? <Muted>{kind === "promotion" ? "Passed the gate" : "None given"}</Muted>}{" "}
        {open_blocks.length > 0 && <Badge tone="bad">{countOf(open_blocks.length, "block")} open</Badge>}
      </div>
    ),
  },
  { id: "by", header: "By", hideBelow: "md", cell: ({ moved_by }) => <Cell>{moved_by.name}</Cell> },
  WHEN,
];

const DECISION_COLUMNS: Column<Decision>[] = [
  { id: "route", header: "Version", cell: (decision) => <Route {...decision} decision={decision.id} /> },
  {
    id: "verdict",
    header: "Outcome",
    cell: ({ verdict, override }) => (
      <Cell note={override && `The gate said: ${verdict}`}>
        <VerdictBadge value={override ? "override" : verdict} />
      </Cell>
    ),
  },
  {
    id: "reasons",
    header: "Reasons",
    hideBelow: "sm",
    cell: ({ reasons }) => (
      <Cell>{[...new Set(reasons.map(({ code }) => humanize(code)))].join(", ") || <Muted>None</Muted>}</Cell>
    ),
  },
  { id: "purpose", header: "Asked as", hideBelow: "md", cell: ({ purpose }) => humanize(purpose) },
  { id: "by", header: "By", hideBelow: "md", cell: ({ requested_by }) => <Cell>{requested_by.name}</Cell> },
  { ...WHEN, hideBelow: "sm" },
];

export function History({ agent }: { agent: string }): ReactNode {
  return (
    <Tabs
      label="History"
      tabs={[
        { id: "moves", label: "Moves", content: <Moves agent={agent} /> },
        { id: "decisions", label: "Gate decisions", content: <Decisions agent={agent} /> },
        { id: "versions", label: "Versions", content: <Versions agent={agent} /> },
      ]}
    />
  );
}

function Moves({ agent }: { agent: string }): ReactNode {
  const list = useListState([], "moves_");
  const query = useApiList("GET /promotions", list, { agent });
  const empty = (
    <NothingYet icon={HistoryIcon} title="No moves yet">
      Promotions, rollbacks and overrides are listed here.
    </NothingYet>
  );
  return (
    <DataTable label="Moves" list={list} query={query} columns={MOVE_COLUMNS} rowKey={({ id }) => id} empty={empty} />
  );
}

function Decisions({ agent }: { agent: string }): ReactNode {
  const list = useListState([], "decisions_");
  const query = useApiList("GET /gate/decisions", list, { agent });
  const empty = (
    <NothingYet icon={HistoryIcon} title="No decisions yet">
      One is stored each time CI or a promotion asks the gate. Looking at this page stores none.
    </NothingYet>
  );
  return (
    <DataTable
      label="Decisions"
      list={list}
      query={query}
      columns={DECISION_COLUMNS}
      rowHref={({ id }) => paths.decision(id)}
      rowKey={({ id }) => id}
      empty={empty}
    />
  );
}

function Versions({ agent }: { agent: string }): ReactNode {
  const list = useListState([], "versions_");
  const query = useApiList("GET /agents/{name}/versions", list, { name: agent });
  const columns: Column<Version>[] = [
    {
      id: "name",
      header: "Version",
      cell: ({ name }) => (
        <Cell>
          <TextLink quiet href={paths.agent(agent, { version: name, tab: "versions" })} className="font-medium">
            {name}
          </TextLink>
        </Cell>
      ),
    },
    { id: "reached", header: "Has reached", hideBelow: "sm", cell: ({ reached }) => <Cell>{reached.join(", ")}</Cell> },
    {
      id: "blocks",
      header: "Open blocks",
      cell: ({ open_blocks }) =>
        open_blocks ? <Badge tone="bad">{countOf(open_blocks, "block")}</Badge> : <Muted>None</Muted>,
    },
    { id: "manifest", header: "Manifest", cell: (version) => <ManifestDialog {...version} /> },
    { id: "executions", header: "Executions", align: "right", cell: ({ executions }) => <Count value={executions} /> },
    { ...WHEN, header: "First seen", hideBelow: "sm" },
  ];
  return (
    <DataTable
      label="Versions"
      list={list}
      query={query}
      columns={columns}
      rowKey={({ name }) => name}
      empty={<NothingYet title="No versions yet" />}
    />
  );
}
