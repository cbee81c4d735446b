import { z } from "zod";
import { lockMembers } from "#platform/database/locks";
import { notFound, serviceError } from "#platform/errors";
import { personOf, SYSTEM } from "#platform/use-cases/actor";
import type { Services } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { createAccountLink, linkTokenSchema, openAt, spendLink } from "./account-links.ts";
import { auditAccount, endAccess, replacePassword } from "./own-account.ts";
import { hashPassword, passwordSchema } from "./passwords.ts";
import { firstOrganizationOf, newSessionView, startSession } from "./sessions.ts";
import { hashToken } from "./tokens.ts";

/**
 * Makes a link that sets a new password. No route leads here: an account can belong to several organizations, so only
 * whoever holds the database may hand it to someone.
 */
export function startRecovery(
  { db, now }: Pick<Services, "db" | "now">,
  address: string,
): Promise<{ email: string; token: string; expires_at: string }> {
  const email = address.trim().toLowerCase();
  return db.$transaction(async (tx) => {
    await lockMembers(tx);
    const user = await tx.user.findUnique({ where: { email } });
    if (!user) throw notFound("account", email);
    await endAccess(tx, now(), user);
    const { token, expires_at } = await createAccountLink(tx, { actor: SYSTEM, now }, { kind: "recovery", email });
    await auditAccount(tx, { actor: SYSTEM, now }, user, { action: "member.recovery_started" });
    return { email, token, expires_at };
  });
}

export const recoverAccount = defineUseCase({
  summary: "Set a new password with a link from `crivo recover`, and sign in",
  permission: "public",
  input: z.strictObject({ token: linkTokenSchema, password: passwordSchema }),
  output: newSessionView,
  async run(services, { token, password }) {
    const { db, now } = services;
    const link = await db.accountLink.findFirst({
      where: { token_hash: hashToken(token), kind: "recovery", ...openAt(now()) },
    });
    const user = link?.email && (await db.user.findUnique({ where: { email: link.email } }));
    if (!link || !user) throw serviceError("link_not_valid");
    const hash = await hashPassword(password);
    const recovered = await db.$transaction(async (tx) => {
      await lockMembers(tx);
      await spendLink(tx, now(), link.id);
      // Also the way out for someone whose identity at the provider has been replaced.
      await tx.identity.deleteMany({ where: { user_id: user.id } });
      await auditAccount(tx, { actor: personOf(user), now }, user, { action: "member.recovered" });
      return replacePassword(tx, now(), user, hash);
    });
    // After the commit: someone in no organization keeps the new password, and needs it to accept an invitation.
    return startSession(db, services, recovered, await firstOrganizationOf(db, recovered));
  },
});
