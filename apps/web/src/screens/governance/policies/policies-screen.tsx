"use client";

import { describeCondition, describeRisk, describeWindow, forEachScore } from "@crivo/core/policies/policy";
import { Archive, History, Pencil, Scale } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import { useApiList } from "@/client/hooks";
import type { Policy } from "@/client/resources";
import { useCan } from "@/client/session";
import { ActionBadge, Badge } from "@/ui/badge";
import { IconButton, NewButton } from "@/ui/button";
import { FormDialog } from "@/ui/dialog";
import { Page } from "@/ui/page";
import { NothingYet } from "@/ui/states";
import { actionColumn } from "@/ui/table/columns";
import { DataTable } from "@/ui/table/data-table";
import { FilterChip } from "@/ui/table/filters";
import { Cell, type Column } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { toastApplied } from "@/ui/toast-applied";
import { Muted, Time } from "@/ui/values";
import { PolicyEditor } from "./policy-editor.tsx";
import { PolicyRevisionsDialog } from "./policy-revisions.tsx";

const COLUMNS: Column<Policy>[] = [
  {
    header: "Policy",
    cell: (policy) => (
      <Cell note={<span className="@md:hidden">{describeCondition(policy)}</span>}>
        <span title={policy.name} className="font-medium">
          {policy.name}
        </span>
      </Cell>
    ),
  },
  {
    header: "When",
    hideBelow: "sm",
    cell: (policy) => (
      <>
        <Cell note={policy.evaluator}>{describeCondition(forEachScore(policy))}</Cell>
        {policy.over && <p className="text-xs">{describeWindow(policy.over)}</p>}
        {policy.risk && <p className="text-xs">{describeRisk(policy.risk)}</p>}
      </>
    ),
  },
  {
    header: "For",
    hideBelow: "md",
    cell: ({ agent, environments }) => (
      <Cell note={environments && `in ${environments.join(", ")}`}>{agent ?? <Muted>Any agent</Muted>}</Cell>
    ),
  },
  {
    header: "Then",
    cell: ({ action, enabled }) => (
      <div className="flex flex-wrap gap-1">
        <ActionBadge value={action} />
        {!enabled && <Badge>Disabled</Badge>}
      </div>
    ),
  },
  {
    header: "Revision",
    hideBelow: "md",
    cell: ({ revision, updated_at }) => (
      <>
        {revision}{" "}
        <Muted>
          · <Time value={updated_at} />
        </Muted>
      </>
    ),
  },
];

const REVISIONS: Column<Policy> = actionColumn("Revisions", ({ name }) => (
  <PolicyRevisionsDialog name={name} trigger={<IconButton icon={History} label={`Revisions of ${name}`} />} />
));

const CONTROLS: Column<Policy> = actionColumn("Controls", (policy) => (
  <div className="flex justify-end gap-0.5">
    {REVISIONS.cell(policy)}
    <PolicyEditor policy={policy} trigger={<IconButton icon={Pencil} label={`Edit ${policy.name}`} />} />
    <FormDialog
      danger
      title={`Retire ${policy.name}?`}
      description="It stops testing scores and no longer covers any agent. Its revisions are kept, and its open alerts stay open."
      trigger={<IconButton icon={Archive} label={`Retire ${policy.name}`} />}
      submitLabel="Retire policy"
      onSubmit={async () =>
        toastApplied(await api("POST /policies/{name}/retire", { name: policy.name }), `Retired ${policy.name}.`)
      }
    />
  </div>
));

export function PoliciesScreen(): ReactNode {
  const list = useListState(["evaluator"]);
  const policies = useApiList("GET /policies", list);
  const canEdit = useCan("configure");
  return (
    <Page
      title="Policies"
      description="What happens when a score crosses a line. Block stops a version's promotion, never its answers."
      actions={canEdit && <PolicyEditor trigger={<NewButton>New policy</NewButton>} />}
    >
      <DataTable
        label="Policies"
        query={policies}
        columns={[...COLUMNS, canEdit ? CONTROLS : REVISIONS]}
        filters={list.isFiltered && <FilterChip list={list} name="evaluator" label="Evaluator" />}
        empty={
          <NothingYet icon={Scale} title="No policies yet">
            The gate opens only on evidence, so no version can be promoted until a block policy covers its agent.
          </NothingYet>
        }
      />
    </Page>
  );
}
