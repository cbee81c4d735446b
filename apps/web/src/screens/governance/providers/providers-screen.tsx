"use client";

import { baseUrlOf } from "@crivo/core/providers/provider";
import { Archive, Pencil, Plug } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import { useApiList } from "@/client/hooks";
import type { Provider } from "@/client/resources";
import { useCan } from "@/client/session";
import { SettingsPage } from "@/screens/governance/settings/settings-page";
import { Badge } from "@/ui/badge";
import { IconButton, NewButton } from "@/ui/button";
import { FormDialog } from "@/ui/dialog";
import { formatMoney, formatNumber, formatTime } from "@/ui/format";
import { Notice } from "@/ui/notice";
import { NothingYet } from "@/ui/states";
import { actionColumn, countColumn } from "@/ui/table/columns";
import { DataTable } from "@/ui/table/data-table";
import { Cell, type Column } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { Muted } from "@/ui/values";
import { ProviderEditor } from "./provider-editor.tsx";

const COLUMNS: Column<Provider>[] = [
  {
    header: "Provider",
    cell: (provider) => (
      <Cell note={baseUrlOf(provider)}>
        <span className="font-medium">{provider.name}</span>
      </Cell>
    ),
  },
  { header: "Key", hideBelow: "md", cell: ({ has_api_key }) => (has_api_key ? "Stored" : <Muted>None</Muted>) },
  {
    header: "Limits",
    hideBelow: "md",
    cell: ({ concurrency, requests_per_minute: perMinute }) => (
      <Cell note={perMinute && `${formatNumber(perMinute)} a minute`}>{`${concurrency} at a time`}</Cell>
    ),
  },
  {
    header: "Today's budget",
    hideBelow: "sm",
    cell: ({ budget, daily_budget_usd }) =>
      budget ? (
        <Cell note={budget.calls_of_unknown_cost > 0 && `and ${budget.calls_of_unknown_cost} of unknown cost`}>
          {formatMoney(budget.spent_usd)} of {formatMoney(daily_budget_usd)}{" "}
          {budget.is_spent && <Badge tone="warn">Spent</Badge>}
        </Cell>
      ) : (
        <Muted>No limit</Muted>
      ),
  },
  countColumn("Queued", ({ queued }) => queued),
];

const CONTROLS: Column<Provider> = actionColumn("Controls", (provider) => (
  <div className="flex justify-end gap-0.5">
    <ProviderEditor provider={provider} trigger={<IconButton icon={Pencil} label={`Edit ${provider.name}`} />} />
    <FormDialog
      danger
      title={`Retire ${provider.name}?`}
      description="Its key is forgotten. The judgments that it made are kept."
      trigger={<IconButton icon={Archive} label={`Retire ${provider.name}`} />}
      submitLabel="Retire provider"
      onSubmit={() => api("POST /providers/{name}/retire", { name: provider.name })}
    />
  </div>
));

export function ProvidersScreen(): ReactNode {
  const list = useListState();
  const providers = useApiList("GET /providers", list);
  const canEdit = useCan("providers:manage");
  const add = <NewButton>New provider</NewButton>;
  return (
    <SettingsPage
      section="providers"
      description="The servers whose models judge. Keys are encrypted, tied to their URL and never shown again."
      actions={canEdit && <ProviderEditor trigger={add} />}
    >
      {providers.data?.data.map(
        ({ name, budget, queued }) =>
          budget?.is_spent &&
          queued > 0 && (
            <Notice key={name} tone="warn" title={`${name} has spent today's budget`}>
              Its work waits until {formatTime(budget.resets_at)}, or a higher budget. Nothing is dropped.
            </Notice>
          ),
      )}
      <DataTable
        label="Providers"
        query={providers}
        columns={canEdit ? [...COLUMNS, CONTROLS] : COLUMNS}
        empty={
          <NothingYet icon={Plug} title="No providers yet">
            A judge needs one: OpenAI, Anthropic, or any server with OpenAI's API. {!canEdit && "An admin can add it."}
          </NothingYet>
        }
      />
    </SettingsPage>
  );
}
