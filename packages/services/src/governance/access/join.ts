import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import type { AccountLink, User } from "#generated/client";
import { askConfirmation } from "#governance/changes/confirm-member";
import { recordAudit } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { lockGovernance, lockMembers } from "#platform/database/locks";
import { invalidField, serviceError } from "#platform/errors";
import { personOf, signatureSchema } from "#platform/use-cases/actor";
import { defineUseCase } from "#platform/use-cases/use-case";
import { findOpenLink, linkTokenSchema, spendLink } from "./account-links.ts";
import { tryPassword } from "./limit-attempts.ts";
import { createOrganization } from "./organizations.ts";
import { hashPassword, passwordSchema } from "./passwords.ts";
import { emailSchema, newSessionView, startSession } from "./sessions.ts";

/** Uses the link up, and makes the person a member. The caller holds `lockMembers`. */
export async function admitByLink(
  tx: Transaction,
  now: () => Date,
  user: User,
  link: AccountLink,
  orgId: string,
): Promise<void> {
  const role = link.role ?? "admin";
  await lockGovernance(tx, orgId);
  const { count } = await tx.membership.createMany({
    data: { org_id: orgId, user_id: user.id, role },
    skipDuplicates: true,
  });
  if (count === 0) throw serviceError("already_member.you");
  await spendLink(tx, now(), link.id);
  const author = { orgId, actor: personOf(user), now };
  await recordAudit(tx, author, { action: "member.joined", subject: user.email, after: { role } });
  await askConfirmation(
    tx,
    author,
    { user, role },
    { by: signatureSchema.parse(link.created_by), at: link.created_at },
  );
}

export const join = defineUseCase({
  summary: "Use a set-up or invitation link, and sign in",
  permission: "public",
  input: z.strictObject({
    token: linkTokenSchema,
    password: passwordSchema,
    name: nameSchema.optional().describe("Needed for a new account."),
    email: emailSchema.optional().describe("Needed with a set-up link."),
    organization: nameSchema.optional().describe("With a set-up link, the name of the first organization."),
  }),
  output: newSessionView,
  async run(services, input) {
    const { db, now } = services;
    const email = (await findOpenLink(db, now(), input.token)).email ?? input.email;
    if (!email) throw invalidField("email", "issue.required");
    const existing = await db.user.findUnique({ where: { email } });
    // Any admin can invite any address, so a link alone must never open an account that exists.
    if (existing && !(await tryPassword(services, existing, input.password))) {
      throw invalidField("password", "issue.other_password");
    }
    const name = existing?.name ?? input.name;
    if (!name) throw invalidField("name", "issue.required");
    const password_hash = existing ? existing.password_hash : await hashPassword(input.password);

    return db.$transaction(async (tx) => {
      await lockMembers(tx);
      const link = await findOpenLink(tx, now(), input.token);
      const current = await tx.user.findUnique({ where: { email } });
      if (current?.password_hash !== existing?.password_hash) throw serviceError("account_changed");
      const user = current ?? (await tx.user.create({ data: { email, name, password_hash } }));
      const orgId =
        link.org?.id ?? (await createOrganization(tx, { actor: personOf(user), now }, input.organization ?? "Default"));
      await admitByLink(tx, now, user, link, orgId);
      return startSession(tx, services, user, orgId);
    });
  },
});
