"use client";

import { permissionsOfRole, type Role, scopesExceed } from "@crivo/core/access/permissions";
import { type ReactNode, useState } from "react";
import { api } from "@/client/api";
import { type RowOf, useApiAll } from "@/client/hooks";
import { useSession } from "@/client/session";
import { Button } from "@/ui/button";
import { Dialog, DialogForm, FormDialog } from "@/ui/dialog";
import { Notice } from "@/ui/notice";
import { Loaded } from "@/ui/states";
import { RoleField } from "./role-field.tsx";

type Member = RowOf<"GET /members">;

export function MemberActions({ member }: { member: Member }): ReactNode {
  const { actor, organization } = useSession();
  const isSelf = member.id === actor.id;
  // One's own role decides what every screen offers.
  const reloadIfSelf = (): void => (isSelf ? location.reload() : undefined);
  return (
    <div className="flex flex-wrap justify-end gap-1.5">
      <Dialog title={`Change the role of ${member.name}`} trigger={<Button size="small">Change role</Button>}>
        {(close) => <RoleForm member={member} close={close} onChanged={reloadIfSelf} />}
      </Dialog>
      <FormDialog
        title={isSelf ? `Leave ${organization.name}?` : `Remove ${member.name}?`}
        description="Access ends at once, and their open invitations are revoked. What they did stays on the record."
        submitLabel={isSelf ? "Leave organization" : "Remove member"}
        danger
        trigger={<Button size="small">{isSelf ? "Leave" : "Remove"}</Button>}
        onSubmit={() => api("POST /members/{id}/remove", { id: member.id }).then(reloadIfSelf)}
      >
        <KeysAtStake member={member} newRole={null} />
      </FormDialog>
    </div>
  );
}

function RoleForm({
  member,
  close,
  onChanged,
}: {
  member: Member;
  close: () => void;
  onChanged: () => void;
}): ReactNode {
  const [role, setRole] = useState(member.role);
  return (
    <DialogForm
      submitLabel="Save role"
      close={close}
      onSubmit={() => api("PUT /members/{id}/role", { id: member.id, role }).then(onChanged)}
    >
      <RoleField role={role} onChange={setRole} />
      <KeysAtStake member={member} newRole={role} />
    </DialogForm>
  );
}

/** Warns of the keys that go with a change to `newRole`, or with a removal if that is null. */
function KeysAtStake({ member, newRole }: { member: Member; newRole: Role | null }): ReactNode {
  const query = useApiAll("GET /api-keys", {});
  return (
    <Loaded query={query} what="their keys">
      {(keys) => {
        const kept = newRole ? permissionsOfRole(newRole) : [];
        const lost = keys.filter(
          (key) => key.created_by.user_id === member.id && !key.revoked_at && scopesExceed(key.scopes, kept),
        );
        if (lost.length === 0) return null;
        return (
          <Notice tone="warn" title="This revokes keys that they made">
            Whatever uses {lost.map(({ name }) => name).join(", ")} will stop working.
          </Notice>
        );
      }}
    </Loaded>
  );
}
