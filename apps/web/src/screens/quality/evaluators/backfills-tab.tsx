import type { ReactNode } from "react";
import { type RowOf, useApiList } from "@/client/hooks";
import { paths } from "@/client/paths";
import { StatusBadge } from "@/ui/badge";
import { Progress } from "@/ui/progress";
import { NothingYet } from "@/ui/states";
import { DataTable } from "@/ui/table/data-table";
import type { Column } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { TextLink } from "@/ui/text-link";
import { Count, Muted, Time } from "@/ui/values";

type Backfill = RowOf<"GET /backfills">;

function BackfillProgress({ backfill }: { backfill: Backfill }): ReactNode {
  const { status, sampled_at, decided, executions, selected, queued, unjudged, unjudged_cause, error } = backfill;
  const { evaluator, evaluator_version, agent, version } = backfill;
  const filters = { evaluator, evaluator_version: String(evaluator_version), agent, version };
  return (
    <div className="wrap-anywhere min-w-32 max-w-md space-y-1 py-1">
      {!sampled_at ? (
        <Progress label="Sampling" done={decided} total={executions} />
      ) : status === "running" ? (
        <Progress label="Judging" done={Math.max(0, selected - queued)} total={Math.max(selected, queued)} />
      ) : (
        <p>
          <StatusBadge value={status} />{" "}
          <TextLink href={paths.evaluations(filters)}>
            <Count value={selected} /> of <Count value={decided} /> taken
          </TextLink>
        </p>
      )}
      {unjudged > 0 && <p className="text-warn text-xs">{`${unjudged} without a score. ${unjudged_cause ?? ""}`}</p>}
      {error && <p className="text-bad text-xs">{error}</p>}
    </div>
  );
}

const PURPOSES: Record<Backfill["kind"], string> = {
  requested: "",
  missed: ", for a gate: missed while not active",
  rules: ", for a gate: the rules were edited",
  more: ", for a gate that had too few scores",
};

const COLUMNS: Column<Backfill>[] = [
  { header: "Version", cell: ({ evaluator_version }) => `v${evaluator_version}` },
  {
    header: "Executions",
    cell: ({ kind, agent, version, from, to }) => (
      <div className="wrap-anywhere">
        {agent ?? "All agents"} {version}
        <p className="text-muted text-xs">{`${from ? `${from.slice(0, 10)} to` : "Up to"} ${to.slice(0, 10)}${PURPOSES[kind]}`}</p>
      </div>
    ),
  },
  { header: "Progress", cell: (backfill) => <BackfillProgress backfill={backfill} /> },
  {
    header: "Started",
    hideBelow: "md",
    cell: ({ created_at, requested_by }) => (
      <>
        <Time value={created_at} /> <Muted>by {requested_by.name}</Muted>
      </>
    ),
  },
];

export function BackfillsTab({ name }: { name: string }): ReactNode {
  const list = useListState([]);
  const query = useApiList(
    "GET /backfills",
    list,
    { evaluator: name },
    { pollWhile: ({ data }) => data.some(({ status }) => status === "running") },
  );
  return (
    <DataTable
      label="Backfills"
      query={query}
      columns={COLUMNS}
      empty={
        <NothingYet title="No backfills yet">
          A backfill has a version judge earlier executions. Start one under Versions.
        </NothingYet>
      }
    />
  );
}
