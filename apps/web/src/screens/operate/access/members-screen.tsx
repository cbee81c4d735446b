"use client";

import type { ReactNode } from "react";
import { useApiList } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { Member } from "@/client/resources";
import { useCan, useSession } from "@/client/session";
import { SettingsPage } from "@/screens/governance/settings/settings-page";
import { humanize } from "@/ui/format";
import { NothingYet } from "@/ui/states";
import { actionColumn } from "@/ui/table/columns";
import { DataTable } from "@/ui/table/data-table";
import { Cell, type Column } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { TextLink } from "@/ui/text-link";
import { Muted, Time } from "@/ui/values";
import { InvitationsCard, InviteDialog } from "./invitations.tsx";
import { MemberActions } from "./member-actions.tsx";

const COLUMNS: Column<Member>[] = [
  { header: "Member", cell: (member) => <MemberName {...member} /> },
  {
    header: "Role",
    cell: ({ role, holdout, confirmed }) => (
      <>
        {humanize(role)}
        {holdout && role !== "admin" && <p className="text-muted text-xs">Holdout access</p>}
        {!confirmed && role !== "viewer" && (
          <p className="text-xs">
            <TextLink href={paths.approvals()}>Not confirmed</TextLink>
          </p>
        )}
      </>
    ),
  },
  { header: "Joined", hideBelow: "md", cell: ({ joined_at }) => <Time value={joined_at} /> },
];
const MANAGED_COLUMNS: Column<Member>[] = [
  ...COLUMNS,
  actionColumn("Actions", (member) => <MemberActions member={member} />),
];

export function MembersScreen(): ReactNode {
  const list = useListState();
  const members = useApiList("GET /members", list);
  const canManage = useCan("members:manage");
  return (
    <SettingsPage
      section="members"
      description="Each role includes the ones before it: viewer, reviewer, editor, admin. Only admins invite people and change roles."
      actions={canManage && <InviteDialog />}
    >
      <DataTable
        label="Members"
        query={members}
        columns={canManage ? MANAGED_COLUMNS : COLUMNS}
        empty={<NothingYet title="No members yet" />}
      />
      {canManage && <InvitationsCard />}
    </SettingsPage>
  );
}

function MemberName({ id, name, email }: Member): ReactNode {
  const { actor } = useSession();
  return (
    <Cell note={email}>
      <span className="font-medium">{name}</span> {id === actor.id && <Muted>(you)</Muted>}
    </Cell>
  );
}
