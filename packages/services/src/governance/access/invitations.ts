import { roleSchema } from "@crivo/core/access/permissions";
import { z } from "zod";
import type { Prisma } from "#generated/client";
import { type Author, recordAudit } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { lockMembers } from "#platform/database/locks";
import { notFound, serviceError } from "#platform/errors";
import { signatureSchema } from "#platform/use-cases/actor";
import { pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { toView } from "#platform/use-cases/view";
import { createAccountLink, openAt } from "./account-links.ts";
import { emailSchema } from "./sessions.ts";

/** Revokes the organization's open invitations that match. The caller holds `lockMembers`. */
export async function revokeInvitations(
  tx: Transaction,
  author: Author,
  which: Prisma.AccountLinkWhereInput,
): Promise<void> {
  const revoked = await tx.accountLink.updateManyAndReturn({
    where: { ...which, org_id: author.orgId, kind: "invitation", ...openAt(author.now()) },
    data: { revoked_at: author.now() },
  });
  for (const { email, role } of revoked) {
    await recordAudit(tx, author, { action: "member.invitation_revoked", subject: email ?? "", before: { role } });
  }
}

export const inviteMember = defineUseCase({
  summary: "Make a one-time link that admits a person, in place of any earlier one",
  permission: "members:manage",
  input: z.strictObject({ email: emailSchema, role: roleSchema }),
  output: z.object({ id: z.string(), token: z.string(), url: z.string(), expires_at: z.iso.datetime() }),
  run: (ctx, { email, role }) =>
    ctx.db.$transaction(async (tx) => {
      await lockMembers(tx);
      if (await tx.membership.count({ where: { org_id: ctx.orgId, user: { email } } })) {
        throw serviceError("already_member", { email });
      }
      await revokeInvitations(tx, ctx, { email });
      const link = await createAccountLink(tx, ctx, { kind: "invitation", org_id: ctx.orgId, email, role });
      await recordAudit(tx, ctx, { action: "member.invited", subject: email, after: { role } });
      return { ...link, url: `${ctx.publicUrl}/join/${link.token}` };
    }),
});

const invitationView = z.object({
  id: z.string(),
  email: z.string(),
  role: roleSchema,
  created_by: signatureSchema,
  expires_at: z.iso.datetime(),
});

export const listInvitations = defineUseCase({
  summary: "List the invitations that can still be used, without their links",
  permission: "members:manage",
  input: z.strictObject(pageFields),
  output: pageOf(invitationView),
  async run({ db, orgId, now }, input) {
    const where = { org_id: orgId, kind: "invitation", ...openAt(now()) };
    const links = await db.accountLink.findMany({ where, orderBy: { id: "desc" }, ...rangeOf(input) });
    const rows = links.map((link) => toView(invitationView, link));
    return toPage(input, rows, await db.accountLink.count({ where }));
  },
});

export const revokeInvitation = defineUseCase({
  summary: "Stop an invitation's link from working",
  permission: "members:manage",
  input: z.strictObject({ id: z.guid() }),
  output: z.object({ id: z.string() }),
  run: (ctx, { id }) =>
    ctx.db.$transaction(async (tx) => {
      await lockMembers(tx);
      const link = await tx.accountLink.findFirst({ where: { id, org_id: ctx.orgId, kind: "invitation" } });
      if (!link) throw notFound("invitation", id);
      if (link.used_at) throw serviceError("already_member.joined", { email: link.email });
      await revokeInvitations(tx, ctx, { id });
      return { id };
    }),
});
