import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import { type RowOf, useApiList } from "@/client/hooks";
import { paths } from "@/client/paths";
import { useCan } from "@/client/session";
import { StatusBadge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { FormDialog } from "@/ui/dialog";
import { Progress } from "@/ui/progress";
import { NothingYet } from "@/ui/states";
import { actionColumn } from "@/ui/table/columns";
import { DataTable } from "@/ui/table/data-table";
import type { Column } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { TextLink } from "@/ui/text-link";
import { toast } from "@/ui/toast";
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
          <StatusBadge value={backfill.cancelled_at ? "cancelled" : status} />{" "}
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

function CancelBackfill({ backfill: { id, status, evaluator_version } }: { backfill: Backfill }): ReactNode {
  if (!useCan("configure") || status !== "running") return null;
  return (
    <FormDialog
      danger
      title={`Cancel this backfill of v${evaluator_version}`}
      description="It stops choosing runs, and those that wait for the judge stop costing. While this version is current, a gate that needs them stays shut until they are judged or dismissed. New traffic that a sweep would judge anyway stays queued."
      trigger={<Button size="small">Cancel backfill</Button>}
      submitLabel="Stop it"
      onSubmit={async () => {
        const { cancelled } = await api("POST /backfills/{id}/cancel", { id });
        toast(`Cancelled the backfill, and ${countOf(cancelled, "queued evaluation")}.`);
      }}
    />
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
  actionColumn("Actions", (backfill) => <CancelBackfill backfill={backfill} />),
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
