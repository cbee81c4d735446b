import type { Role } from "@crivo/core/access/permissions";
import { UserPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/client/api";
import { type RowOf, useApiAll } from "@/client/hooks";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { Dialog, DialogForm, FormDialog } from "@/ui/dialog";
import { TextField } from "@/ui/form/fields";
import { humanize } from "@/ui/format";
import { Loaded } from "@/ui/states";
import { actionColumn } from "@/ui/table/columns";
import { Cell, type Column, Table } from "@/ui/table/table";
import { Time } from "@/ui/values";
import { RoleField } from "./role-field.tsx";
import { ShownOnce } from "./shown-once.tsx";

const COLUMNS: Column<RowOf<"GET /invitations">>[] = [
  { header: "Invited", cell: ({ email, created_by }) => <Cell note={`by ${created_by.name}`}>{email}</Cell> },
  { header: "Role", cell: ({ role }) => humanize(role) },
  { header: "Expires", hideBelow: "md", cell: ({ expires_at }) => <Time value={expires_at} exact /> },
  actionColumn("Actions", ({ id, email }) => (
    <FormDialog
      title={`Revoke the invitation of ${email}?`}
      description="Its link stops working. You can invite them again."
      submitLabel="Revoke invitation"
      danger
      trigger={<Button size="small">Revoke</Button>}
      onSubmit={() => api("POST /invitations/{id}/revoke", { id })}
    />
  )),
];

export function InvitationsCard(): ReactNode {
  const invitations = useApiAll("GET /invitations", {});
  return (
    <Card
      flush
      title="Open invitations"
      description="If a link is lost, invite the person again: the new link replaces it."
    >
      <Loaded query={invitations} what="invitations">
        {(rows) => (
          <Table
            label="Invitations"
            columns={COLUMNS}
            rows={rows}
            empty={<p className="p-4 text-muted">No invitation is waiting to be accepted.</p>}
          />
        )}
      </Loaded>
    </Card>
  );
}

export function InviteDialog(): ReactNode {
  const trigger = (
    <Button variant="primary" icon={UserPlus}>
      Invite
    </Button>
  );
  return (
    <Dialog title="Invite a person" description="Crivo sends no mail. You get a link to pass on." trigger={trigger}>
      <InviteSteps />
    </Dialog>
  );
}

function InviteSteps(): ReactNode {
  const [role, setRole] = useState<Role>("viewer");
  const [url, setUrl] = useState<string | null>(null);
  if (url) {
    return (
      <ShownOnce secret={url} what="the link">
        It works once, for 7 days, for whoever holds it.
      </ShownOnce>
    );
  }
  return (
    <DialogForm
      submitLabel="Create link"
      staysOpen
      onSubmit={async ({ email = "" }) => setUrl((await api("POST /invitations", { email, role })).url)}
    >
      <TextField name="email" label="Email" type="email" required />
      <RoleField role={role} onChange={setRole} />
    </DialogForm>
  );
}
