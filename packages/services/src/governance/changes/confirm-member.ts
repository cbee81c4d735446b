import { type Role, roleSchema } from "@crivo/core/access/permissions";
import { digestOf } from "@crivo/core/values/digest";
import { phrase } from "@crivo/core/wording/phrase";
import type { User } from "#generated/client";
import { type Author, recordAudit } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { lockGovernance } from "#platform/database/locks";
import { serviceError } from "#platform/errors";
import { type Signature, SYSTEM } from "#platform/use-cases/actor";
import type { Services } from "#platform/use-cases/context";
import { personBehind, UNCONFIRMED } from "#records/organizations/person-behind";
import { hasFourEyes } from "#records/organizations/read-organization";
import { closeRequest, openRequest, toChangeRequest } from "./change-request.ts";

// An editor can confirm an admin, so a second confirmation on becoming an admin would add no protection.
const SAY: Record<Role, number> = { viewer: 0, reviewer: 1, editor: 2, admin: 2 };

/** Whether a role can be the second person in something that another can't. */
export function hasMoreSay(role: string, than: string): boolean {
  return SAY[roleSchema.parse(role)] > SAY[roleSchema.parse(than)];
}

/**
 * With four eyes on, has a member count as nobody until someone other than `sponsor`, who brought them in, confirms
 * them. An address proves nothing, since whoever invites it holds the link. The caller holds `lockGovernance`.
 */
export async function askConfirmation(
  tx: Transaction,
  author: Author,
  { user, role }: { user: User; role: string },
  sponsor: { by: Signature; at?: Date },
): Promise<void> {
  const { orgId: org_id, now } = author;
  if (!(await hasFourEyes(tx, org_id))) return;
  await tx.membership.updateMany({
    where: { org_id, user_id: user.id, NOT: UNCONFIRMED },
    data: { unconfirmed_at: now(), confirmed_at: null },
  });
  // A viewer is never a second person, so nobody is asked until they are raised.
  if (role === "viewer") return;
  const subject = { kind: "member", name: user.email } as const;
  if (await tx.changeRequest.count({ where: { ...subject, org_id, status: "pending" } })) return;
  await openRequest(tx, author, {
    ...subject,
    change: "updated",
    summary: phrase("change.confirm_member", { email: user.email, name: user.name }),
    before: null,
    after: { id: user.id, name: user.name, role },
    fingerprint: digestOf(subject),
    requested_by: sponsor.by,
    backers: (await personBehind(tx, org_id, sponsor.by, sponsor.at)) ? [sponsor.by] : [],
  });
}

/** Confirms the member with this address, or without one all who wait. */
export async function confirmMembers(tx: Transaction, author: Author, email?: string): Promise<void> {
  const where = { org_id: author.orgId, ...UNCONFIRMED, user: { email } };
  for (const { user, role } of await tx.membership.findMany({ where, include: { user: true } })) {
    await recordAudit(tx, author, { action: "member.confirmed", subject: user.email, after: { role } });
  }
  await tx.membership.updateMany({ where, data: { confirmed_at: author.now() } });
}

/** For a team with no second person left. It has no route: only whoever has the database can run it. */
export function confirmAsOperator(
  { db, now }: Pick<Services, "db" | "now">,
  address: string,
  organization?: string,
): Promise<{ email: string; organization: string }> {
  const email = address.trim().toLowerCase();
  return db.$transaction(async (tx) => {
    const waiting = await tx.membership.findMany({
      where: { ...UNCONFIRMED, user: { email } },
      include: { org: true },
    });
    const orgs = waiting.map(({ org }) => org).filter(({ id, name }) => [undefined, id, name].includes(organization));
    const [org] = orgs;
    if (!org) throw serviceError("not_waiting", { email, organization: organization ?? null });
    if (orgs.length > 1) {
      const choices = orgs.map(({ id, name }) => `${id} (${name})`).join(", ");
      throw serviceError("several_organizations", { email, choices });
    }
    await lockGovernance(tx, org.id);
    const author = { orgId: org.id, now, actor: { ...SYSTEM, name: "The server's operator" } };
    const where = { org_id: org.id, kind: "member", name: email, status: "pending" };
    for (const row of await tx.changeRequest.findMany({ where })) {
      await closeRequest(tx, author, toChangeRequest(row), { status: "approved" });
    }
    await confirmMembers(tx, author, email);
    return { email, organization: org.name };
  });
}
