"use client";

import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import { type RowOf, useApiList } from "@/client/hooks";
import { useCan } from "@/client/session";
import { SettingsPage } from "@/screens/governance/settings/settings-page";
import { Badge, badgeFor } from "@/ui/badge";
import { Button } from "@/ui/button";
import { FormDialog } from "@/ui/dialog";
import { NothingYet } from "@/ui/states";
import { actionColumn } from "@/ui/table/columns";
import { DataTable } from "@/ui/table/data-table";
import { Cell, type Column } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { Muted, Time } from "@/ui/values";
import { NewKeyDialog } from "./new-key-dialog.tsx";

type Key = RowOf<"GET /api-keys">;

const StateBadge = badgeFor({ active: "good", expired: "warn" }, true);

function stateOf({ revoked_at, expires_at }: Key): "revoked" | "expired" | "active" {
  if (revoked_at) return "revoked";
  return expires_at && Date.parse(expires_at) <= Date.now() ? "expired" : "active";
}

const COLUMNS: Column<Key>[] = [
  { header: "Key", cell: ({ name, hint, created_by }) => <Cell note={`…${hint}, by ${created_by.name}`}>{name}</Cell> },
  {
    header: "Scopes",
    hideBelow: "sm",
    cell: ({ scopes }) => (
      <div className="flex flex-wrap gap-1">
        {scopes.map((scope) => (
          <Badge key={scope}>{scope}</Badge>
        ))}
      </div>
    ),
  },
  {
    header: "Agents",
    hideBelow: "md",
    cell: ({ agents }) => (agents.length > 0 ? <Cell>{agents.join(", ")}</Cell> : <Muted>All</Muted>),
  },
  {
    header: "Last used",
    hideBelow: "md",
    cell: ({ last_used_at }) => (last_used_at ? <Time value={last_used_at} /> : <Muted>Never</Muted>),
  },
  {
    header: "Expires",
    hideBelow: "md",
    cell: ({ expires_at }) => (expires_at ? <Time value={expires_at} exact /> : <Muted>Never</Muted>),
  },
  { header: "State", cell: (key) => <StateBadge value={stateOf(key)} /> },
  actionColumn(
    "Actions",
    (key) =>
      stateOf(key) === "active" && (
        <FormDialog
          title={`Revoke ${key.name}?`}
          description="Whatever uses this key stops working at once. This can't be undone."
          submitLabel="Revoke key"
          danger
          trigger={<Button size="small">Revoke</Button>}
          onSubmit={() => api("POST /api-keys/{id}/revoke", { id: key.id })}
        />
      ),
  ),
];

export function KeysScreen(): ReactNode {
  const list = useListState();
  const keys = useApiList("GET /api-keys", list);
  const canManage = useCan("keys:manage");
  return (
    <SettingsPage
      section="keys"
      description="Programs use keys. Give each its own, with no more scopes than it needs."
      actions={canManage && <NewKeyDialog />}
    >
      <DataTable
        label="Keys"
        query={keys}
        columns={COLUMNS}
        empty={
          <NothingYet icon={KeyRound} title="No keys yet">
            An agent needs a key with the scope ingest to send its executions.
          </NothingYet>
        }
      />
    </SettingsPage>
  );
}
