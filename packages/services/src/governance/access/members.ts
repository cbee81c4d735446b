import {
  type Permission,
  permissionsOfMember,
  roleSchema,
  scopeSchema,
  scopesExceed,
} from "@crivo/core/access/permissions";
import { z } from "zod";
import type { Membership, User } from "#generated/client";
import { closeStaleRequests } from "#governance/changes/close-stale-requests";
import { askConfirmation, hasMoreSay } from "#governance/changes/confirm-member";
import { recordAudit } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { lockGovernance, lockMembers } from "#platform/database/locks";
import { notFound, serviceError } from "#platform/errors";
import { refuseAgentLimits, signatureOf } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { baseField, refuseConflicts } from "#platform/use-cases/edit-conflicts";
import { pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { toView } from "#platform/use-cases/view";
import { isConfirmed } from "#records/organizations/person-behind";
import { revokeInvitations } from "./invitations.ts";

type Member = Membership & { user: User };

const memberView = z.object({
  id: z.string().describe("The person's id, which is the same in each of their organizations."),
  name: z.string(),
  email: z.string(),
  role: roleSchema,
  holdout: z.boolean().describe("Granted holdout access, which an admin has in any case."),
  confirmed: z.boolean().describe("False while, with four eyes on, they can't be one of two people."),
  joined_at: z.iso.datetime(),
});
const changedMemberView = memberView.extend({
  revoked_keys: z.array(z.string()).describe("The names of the keys that this change revoked."),
});

function toMemberView(member: Member): z.output<typeof memberView> {
  const { user, role, holdout, created_at: joined_at } = member;
  return toView(memberView, { ...user, role, holdout, confirmed: isConfirmed(member), joined_at });
}

export const listMembers = defineUseCase({
  summary: "List the organization's members",
  permission: "read",
  input: z.strictObject(pageFields),
  output: pageOf(memberView),
  async run({ db, orgId, actor }, input) {
    refuseAgentLimits(actor, "members");
    const where = { org_id: orgId };
    const members = await db.membership.findMany({
      where,
      include: { user: true },
      orderBy: [{ created_at: "desc" }, { user_id: "desc" }],
      ...rangeOf(input),
    });
    return toPage(input, members.map(toMemberView), await db.membership.count({ where }));
  },
});

export const changeMemberRole = defineUseCase({
  summary: "Change a member's role, and revoke those of their keys that can do more than it",
  permission: "members:manage",
  input: z.strictObject({ id: z.guid(), role: roleSchema, ...baseField }),
  output: changedMemberView,
  run: (ctx, { id, role, base }) =>
    ctx.db.$transaction(async (tx) => {
      const member = await lockMember(tx, ctx.orgId, id);
      refuseConflicts(base, member, { role });
      const ask = (): Promise<void> => askConfirmation(tx, ctx, { ...member, role }, { by: signatureOf(ctx.actor) });
      if (member.role === role) {
        // The way to ask again, after a request has ended unapproved.
        if (!isConfirmed(member)) await ask();
        return { ...toMemberView(member), revoked_keys: [] };
      }
      await refuseLosingLastAdmin(tx, member);
      await tx.membership.updateMany({ where: { org_id: ctx.orgId, user_id: id }, data: { role } });
      await recordAudit(tx, ctx, {
        action: "member.role_changed",
        subject: member.user.email,
        before: { role: member.role },
        after: { role },
      });
      await closeStaleRequests(tx, ctx);
      if (hasMoreSay(role, member.role)) await ask();
      const revoked_keys = await revokeBeyond(tx, ctx, member, permissionsOfMember({ ...member, role }));
      return { ...toMemberView(await lockMember(tx, ctx.orgId, id)), revoked_keys };
    }),
});

export const changeHoldoutAccess = defineUseCase({
  summary: "Grant a member holdout access, or take it away with those of their keys that have it",
  permission: "members:manage",
  input: z.strictObject({ id: z.guid(), holdout: z.boolean(), ...baseField }),
  output: changedMemberView,
  run: (ctx, { id, holdout, base }) =>
    ctx.db.$transaction(async (tx) => {
      const member = await lockMember(tx, ctx.orgId, id);
      refuseConflicts(base, member, { holdout });
      const view = toMemberView({ ...member, holdout });
      if (member.holdout === holdout) return { ...view, revoked_keys: [] };
      await tx.membership.updateMany({ where: { org_id: ctx.orgId, user_id: id }, data: { holdout } });
      await recordAudit(tx, ctx, {
        action: `member.holdout_${holdout ? "granted" : "revoked"}`,
        subject: member.user.email,
      });
      return { ...view, revoked_keys: await revokeBeyond(tx, ctx, member, permissionsOfMember(view)) };
    }),
});

export const removeMember = defineUseCase({
  summary: "Remove a member, and revoke the keys, invitations and pending requests that they made",
  permission: "members:manage",
  input: z.strictObject({ id: z.guid() }),
  output: changedMemberView,
  run: (ctx, { id }) =>
    ctx.db.$transaction(async (tx) => {
      const member = await lockMember(tx, ctx.orgId, id);
      await refuseLosingLastAdmin(tx, member);
      const where = { org_id: ctx.orgId, user_id: id };
      await tx.membership.deleteMany({ where });
      await tx.session.deleteMany({ where });
      const before = { role: member.role };
      await recordAudit(tx, ctx, { action: "member.removed", subject: member.user.email, before });
      await closeStaleRequests(tx, ctx);
      return { ...toMemberView(member), revoked_keys: await revokeBeyond(tx, ctx, member, []) };
    }),
});

async function lockMember(tx: Transaction, org_id: string, user_id: string): Promise<Member> {
  await lockMembers(tx);
  // So that no request of theirs is made or approved while they lose the role.
  await lockGovernance(tx, org_id);
  const member = await tx.membership.findFirst({ where: { org_id, user_id }, include: { user: true } });
  if (!member) throw notFound("member", user_id);
  return member;
}

async function refuseLosingLastAdmin(tx: Transaction, { org_id, role, user }: Member): Promise<void> {
  if (role !== "admin" || (await tx.membership.count({ where: { org_id, role } })) > 1) return;
  throw serviceError("last_admin", { name: user.name });
}

/** A member knows the keys and links that they made, and could use them to regain the access that they lost. */
async function revokeBeyond(tx: Transaction, ctx: Context, member: Member, kept: Permission[]): Promise<string[]> {
  const theirs = { created_by: { path: ["user_id"], equals: member.user_id } };
  if (!kept.includes("members:manage")) await revokeInvitations(tx, ctx, theirs);

  const keys = await tx.apiKey.findMany({
    where: { ...theirs, org_id: ctx.orgId, revoked_at: null },
    orderBy: { id: "asc" },
  });
  const beyond = keys.filter(({ scopes }) => scopesExceed(scopeSchema.array().parse(scopes), kept));
  for (const { id, name } of beyond) {
    await tx.apiKey.update({ where: { id }, data: { revoked_at: ctx.now() } });
    await recordAudit(tx, ctx, { action: "api_key.revoked", subject: id, before: { name } });
  }
  return beyond.map(({ name }) => name);
}
