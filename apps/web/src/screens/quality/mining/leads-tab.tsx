import { LOW_CONFIDENCE, type MiningList, type MiningReason } from "@crivo/core/mining/vocabulary";
import { Pickaxe, Shuffle } from "lucide-react";
import type { ReactNode } from "react";
import { type RowOf, useApiList } from "@/client/hooks";
import { paths } from "@/client/paths";
import { MakeCaseButton } from "@/screens/records/cases/case-links";
import { Badge, badgeFor, type Tone } from "@/ui/badge";
import { Button } from "@/ui/button";
import type { PeriodUnit } from "@/ui/charts/periods";
import { optionsOf } from "@/ui/form/controls";
import { NothingYet } from "@/ui/states";
import { timeColumn } from "@/ui/table/columns";
import { DataTable } from "@/ui/table/data-table";
import { FilterChip, SelectFilter } from "@/ui/table/filters";
import { Cell, type Column, LinkCell } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { Muted } from "@/ui/values";
import { FailureTrend, type Traffic } from "./failure-trend.tsx";

type Lead = RowOf<"GET /mining/executions">;

const LISTS: Record<MiningList, { holds: string; empty: string }> = {
  failed: {
    holds:
      "Executions that set off an alert, were failed by an evaluator or a person, reported a hard failure, or ended badly.",
    empty: "No failure was found in this time",
  },
  uncertain: {
    holds: `Executions on which evaluators contradict each other, or a judge abstained, was disputed or was under ${LOW_CONFIDENCE * 100}% confident.`,
    empty: "No judgment is in doubt in this time",
  },
  random: {
    holds: "Any execution, judged or not. Read some to find the failures that no evaluator looks for.",
    empty: "No executions in this time",
  },
};
const WITH_CASE = optionsOf({ false: "Without a case", true: "With a case" });

const ReasonBadge = badgeFor({
  alerted: "bad",
  failed_score: "bad",
  failed_label: "bad",
  failed_outcome: "bad",
  hard_failure: "bad",
  contradictory: "warn",
  low_confidence: "warn",
  abstained: "warn",
  disputed: "warn",
} satisfies Record<MiningReason, Tone>);

function distinct(findings: Lead["findings"], field: keyof Lead["findings"][number]): string[] {
  return [...new Set(findings.flatMap((finding) => finding[field] ?? []))];
}

const COLUMNS: Column<Lead>[] = [
  {
    header: "Execution",
    cell: ({ id, agent, version }) => (
      <LinkCell href={paths.execution(id)} text={id} title={id} note={`${agent} ${version ?? ""}`} />
    ),
  },
  {
    header: "Found",
    hideBelow: "sm",
    cell: ({ findings }) => (
      <span className="inline-flex flex-wrap gap-1">
        {findings.length === 0 && <Muted>Nothing</Muted>}
        {distinct(findings, "reason").map((reason) => (
          <ReasonBadge key={reason} value={reason} />
        ))}
      </span>
    ),
  },
  {
    header: "By",
    hideBelow: "md",
    cell: ({ findings }) => (
      <Cell note={distinct(findings, "measure").join(", ")}>{distinct(findings, "evaluator").join(", ")}</Cell>
    ),
  },
  {
    header: "Failure mode",
    hideBelow: "lg",
    cell: ({ findings }) => <Cell>{distinct(findings, "failure_mode").join(", ")}</Cell>,
  },
  timeColumn("Received", ({ received_at }) => received_at, { align: "right", hideBelow: "md" }),
];

type LeadsTabProps = { name: MiningList; traffic: Traffic; period: PeriodUnit; alertId?: string };

export function LeadsTab({ name, traffic, period, alertId }: LeadsTabProps): ReactNode {
  const list = useListState(["failure_mode", "has_case"], `${name}_`);
  // Apart from the filters, since a new draw narrows nothing.
  const draw = useListState(["seed"], "random_");
  const leads = useApiList("GET /mining/executions", list, { list: name, ...traffic, ...draw.filters });
  const caseColumn: Column<Lead> = {
    header: "Case",
    align: "right",
    cell: ({ id, has_case }) =>
      has_case && !alertId ? (
        <Badge tone="good">Has a case</Badge>
      ) : (
        <MakeCaseButton small href={paths.mineCase({ execution_id: id, alert_id: alertId })} />
      ),
  };
  return (
    <>
      <p className="text-muted">{LISTS[name].holds}</p>
      {name === "failed" && (
        <FailureTrend
          traffic={traffic}
          period={period}
          mode={list.filters.failure_mode}
          onMode={(mode) => list.setFilter("failure_mode", mode)}
        />
      )}
      <DataTable
        label="Executions"
        query={leads}
        columns={[...COLUMNS, caseColumn]}
        rowHref={({ id }) => paths.execution(id)}
        filters={
          <>
            <SelectFilter list={list} name="has_case" label="Case" all="With a case or not" options={WITH_CASE} />
            <FilterChip list={list} name="failure_mode" label="Failure mode" />
          </>
        }
        actions={
          name === "random" && (
            <Button icon={Shuffle} onClick={() => draw.setFilter("seed", Date.now().toString(36))}>
              Draw again
            </Button>
          )
        }
        empty={<NothingYet icon={Pickaxe} title={LISTS[name].empty} />}
      />
    </>
  );
}
