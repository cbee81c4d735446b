import { type Permission, permissionsOfMember, scopesExceed } from "@crivo/core/access/permissions";
import { type ReactNode, useState } from "react";
import { api } from "@/client/api";
import { useApiAll } from "@/client/hooks";
import type { Member } from "@/client/resources";
import { useSession } from "@/client/session";
import { Button } from "@/ui/button";
import { Dialog, DialogForm, FormDialog } from "@/ui/dialog";
import { Notice } from "@/ui/notice";
import { saveEdit } from "@/ui/save-edit";
import { Loaded } from "@/ui/states";
import { loadPage } from "@/ui/unsaved-work";
import { RoleField } from "./role-field.tsx";

export function MemberActions({ member }: { member: Member }): ReactNode {
  const { actor, organization } = useSession();
  const isSelf = member.id === actor.id;
  // One's own role decides what every screen offers.
  const reloadIfSelf = (): void => (isSelf ? loadPage() : undefined);
  return (
    <div className="flex flex-wrap justify-end gap-1.5">
      {!member.confirmed && member.role !== "viewer" && (
        <FormDialog
          title={`Ask to confirm ${member.name}?`}
          description={`You stand behind ${member.email} being this person, and another editor or admin confirms it under Approvals. A request that already waits stays as it is.`}
          trigger={<Button size="small">Ask again</Button>}
          submitLabel="Ask to confirm"
          onSubmit={() => saveEdit("PUT /members/{id}/role", { id: member.id, role: member.role }, member)}
        />
      )}
      {member.role !== "admin" && <HoldoutDialog member={member} />}
      <Dialog title={`Change the role of ${member.name}`} trigger={<Button size="small">Change role</Button>}>
        <RoleForm member={member} onChanged={reloadIfSelf} />
      </Dialog>
      <FormDialog
        title={isSelf ? `Leave ${organization.name}?` : `Remove ${member.name}?`}
        description="Access ends at once, and their open invitations are revoked. What they did stays on the record."
        submitLabel={isSelf ? "Leave organization" : "Remove member"}
        danger
        trigger={<Button size="small">{isSelf ? "Leave" : "Remove"}</Button>}
        onSubmit={() => api("POST /members/{id}/remove", { id: member.id }).then(reloadIfSelf)}
      >
        <KeysAtStake member={member} kept={[]} />
      </FormDialog>
    </div>
  );
}

function RoleForm({ member, onChanged }: { member: Member; onChanged: () => void }): ReactNode {
  const [role, setRole] = useState(member.role);
  return (
    <DialogForm
      submitLabel="Save role"
      base={member}
      onSubmit={(_, base) => saveEdit("PUT /members/{id}/role", { id: member.id, role }, base).then(onChanged)}
    >
      <RoleField role={role} onChange={setRole} />
      <KeysAtStake member={member} kept={permissionsOfMember({ ...member, role })} />
    </DialogForm>
  );
}

function HoldoutDialog({ member }: { member: Member }): ReactNode {
  const holdout = !member.holdout;
  return (
    <FormDialog
      title={holdout ? `Grant ${member.name} holdout access?` : `Take holdout access from ${member.name}?`}
      description="It shows the holdout cases of every dataset, and their runs. Keep it from those who tune the agent: a version that is fitted to these cases can't be tested by them."
      trigger={<Button size="small">Holdout</Button>}
      submitLabel={holdout ? "Grant access" : "Take access away"}
      onSubmit={() => saveEdit("PUT /members/{id}/holdout", { id: member.id, holdout }, member)}
    >
      <KeysAtStake member={member} kept={permissionsOfMember({ ...member, holdout })} />
    </FormDialog>
  );
}

/** Warns of the keys that go when the member is left with only these permissions. */
function KeysAtStake({ member, kept }: { member: Member; kept: Permission[] }): ReactNode {
  const query = useApiAll("GET /api-keys", {});
  return (
    <Loaded query={query} what="their keys">
      {(keys) => {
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
