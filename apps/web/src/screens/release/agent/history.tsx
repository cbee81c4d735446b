import type { Finding } from "@crivo/core/gate/findings";
import { countOf } from "@crivo/core/values/text";
import { History as HistoryIcon } from "lucide-react";
import type { ReactNode } from "react";
import { type RowOf, useApiList } from "@/client/hooks";
import { paths } from "@/client/paths";
import { claimOf, UncheckedBadge } from "@/screens/release/gate/finding";
import { Badge, badgeFor, VerdictBadge } from "@/ui/badge";
import { humanize } from "@/ui/format";
import { NothingYet } from "@/ui/states";
import { countColumn, timeColumn } from "@/ui/table/columns";
import { DataTable } from "@/ui/table/data-table";
import { Cell, type Column, LinkCell } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { Tabs } from "@/ui/tabs";
import { TextLink } from "@/ui/text-link";
import { Muted } from "@/ui/values";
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

/** The statements of a pass. The badge beside its outcome warns of the judge, since this column may be hidden. */
function Established({ findings }: { findings: Finding[] | null }): ReactNode {
  return findings?.map((finding) => (
    <p key={finding.policy} className="text-muted text-xs">
      {claimOf(finding)}
    </p>
  ));
}

const WHEN: Column<{ created_at: string }> = timeColumn("When", ({ created_at }) => created_at, { align: "right" });

const MOVE_COLUMNS: Column<Move>[] = [
  { header: "Version", cell: (move) => <Route {...move} decision={move.decision_id} /> },
  {
    header: "Move",
    cell: ({ kind, risks }) => (
      <div className="flex flex-wrap gap-1">
        <MoveBadge value={kind} />
        {kind === "promotion" && <UncheckedBadge findings={risks} />}
      </div>
    ),
  },
  {
    header: "Reason",
    hideBelow: "sm",
    cell: ({ kind, reason, open_blocks, risks }) => (
      <div className="wrap-anywhere max-w-md">
        {reason ?? <Muted>{kind === "promotion" ? "Passed the gate" : "None given"}</Muted>}{" "}
        {open_blocks.length > 0 && <Badge tone="bad">{countOf(open_blocks.length, "block")} open</Badge>}
        {kind === "promotion" && <Established findings={risks} />}
      </div>
    ),
  },
  { header: "By", hideBelow: "md", cell: ({ moved_by }) => <Cell>{moved_by.name}</Cell> },
  WHEN,
];

const DECISION_COLUMNS: Column<Decision>[] = [
  { header: "Version", cell: (decision) => <Route {...decision} decision={decision.id} /> },
  {
    header: "Outcome",
    cell: ({ verdict, override, risks }) => (
      <Cell note={override && `The gate said: ${verdict}`}>
        <div className="flex flex-wrap gap-1">
          <VerdictBadge value={override ? "override" : verdict} />
          {verdict === "pass" && <UncheckedBadge findings={risks} />}
        </div>
      </Cell>
    ),
  },
  {
    header: "Reasons",
    hideBelow: "sm",
    cell: ({ reasons, risks }) =>
      reasons.length === 0 && risks?.length ? (
        <div className="wrap-anywhere max-w-md">
          <Established findings={risks} />
        </div>
      ) : (
        <Cell>{[...new Set(reasons.map(({ code }) => humanize(code)))].join(", ") || <Muted>None</Muted>}</Cell>
      ),
  },
  { header: "Asked as", hideBelow: "md", cell: ({ purpose }) => humanize(purpose) },
  { header: "By", hideBelow: "md", cell: ({ requested_by }) => <Cell>{requested_by.name}</Cell> },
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
  return <DataTable label="Moves" query={query} columns={MOVE_COLUMNS} empty={empty} />;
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
      query={query}
      columns={DECISION_COLUMNS}
      rowHref={({ id }) => paths.decision(id)}
      empty={empty}
    />
  );
}

function Versions({ agent }: { agent: string }): ReactNode {
  const list = useListState([], "versions_");
  const query = useApiList("GET /agents/{name}/versions", list, { name: agent });
  const columns: Column<Version>[] = [
    {
      header: "Version",
      cell: ({ name }) => <LinkCell href={paths.agent(agent, { version: name, tab: "versions" })} text={name} />,
    },
    { header: "Has reached", hideBelow: "sm", cell: ({ reached }) => <Cell>{reached.join(", ")}</Cell> },
    {
      header: "Open blocks",
      cell: ({ open_blocks }) =>
        open_blocks ? <Badge tone="bad">{countOf(open_blocks, "block")}</Badge> : <Muted>None</Muted>,
    },
    { header: "Manifest", cell: (version) => <ManifestDialog {...version} /> },
    countColumn("Executions", ({ executions }) => executions),
    { ...WHEN, header: "First seen", hideBelow: "sm" },
  ];
  return <DataTable label="Versions" query={query} columns={columns} empty={<NothingYet title="No versions yet" />} />;
}
