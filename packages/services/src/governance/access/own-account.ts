import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import type { User } from "#generated/client";
import { type AuditEvent, type Author, recordAudit } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { lockMembers } from "#platform/database/locks";
import { invalidField } from "#platform/errors";
import { requirePerson } from "#platform/use-cases/actor";
import { baseField, refuseConflicts } from "#platform/use-cases/edit-conflicts";
import { defineUseCase } from "#platform/use-cases/use-case";
import { openAt } from "./account-links.ts";
import { tryPassword } from "./limit-attempts.ts";
import { hashPassword, passwordSchema } from "./passwords.ts";
import { newSessionView, refuseIfPasswordChanged, startSession } from "./sessions.ts";

/** An account is shared by all of a person's organizations, so each one's log hears of a change to it. */
export async function auditAccount(
  tx: Transaction,
  { actor, now }: Omit<Author, "orgId">,
  user: User,
  event: Omit<AuditEvent, "subject">,
): Promise<void> {
  for (const { org_id } of await tx.membership.findMany({ where: { user_id: user.id }, orderBy: { org_id: "asc" } })) {
    await recordAudit(tx, { orgId: org_id, actor, now }, { ...event, subject: user.email });
  }
}

/** Ends every session and recovery link of the account. */
export async function endAccess(tx: Transaction, now: Date, user: User): Promise<void> {
  await tx.session.deleteMany({ where: { user_id: user.id } });
  await tx.accountLink.updateMany({
    where: { kind: "recovery", email: user.email, ...openAt(now) },
    data: { revoked_at: now },
  });
}

export async function replacePassword(
  tx: Transaction,
  now: Date,
  user: User,
  password_hash: string | null,
): Promise<User> {
  const changed = await tx.user.update({ where: { id: user.id }, data: { password_hash } });
  await endAccess(tx, now, user);
  return changed;
}

export const describeAccount = defineUseCase({
  summary: "Describe the signed-in person's account",
  permission: "authenticated",
  input: z.strictObject({}),
  output: z.object({
    name: z.string(),
    email: z.string(),
    has_password: z.boolean(),
    sso: z.object({ name: z.string(), linked: z.boolean() }).nullable().describe("Null without single sign-on."),
  }),
  async run({ db, actor, sso }) {
    const { name, email, password_hash, identities } = await db.user.findUniqueOrThrow({
      where: { id: requirePerson(actor) },
      include: { identities: true },
    });
    const linked = identities.some(({ issuer }) => URL.parse(issuer)?.href === sso?.issuer.href);
    return { name, email, has_password: password_hash !== null, sso: sso ? { name: sso.name, linked } : null };
  },
});

export const changeName = defineUseCase({
  summary: "Change the signed-in person's name",
  permission: "authenticated",
  input: z.strictObject({ name: nameSchema, ...baseField }),
  output: z.object({ name: z.string() }),
  run: (ctx, { name, base }) =>
    ctx.db.$transaction(async (tx) => {
      await lockMembers(tx);
      const user = await tx.user.findUniqueOrThrow({ where: { id: requirePerson(ctx.actor) } });
      refuseConflicts(base, user, { name });
      if (user.name === name) return { name };
      await tx.user.update({ where: { id: user.id }, data: { name } });
      await auditAccount(tx, ctx, user, { action: "member.renamed", before: { name: user.name }, after: { name } });
      return { name };
    }),
});

export const changePassword = defineUseCase({
  summary: "Change the signed-in person's password, and end their other sessions",
  permission: "authenticated",
  input: z.strictObject({
    current_password: z.string().max(256).optional().describe("Needed unless the account has no password."),
    password: passwordSchema,
  }),
  output: newSessionView,
  async run(ctx, { current_password = "", password }) {
    const user = await ctx.db.user.findUniqueOrThrow({ where: { id: requirePerson(ctx.actor) } });
    if (user.password_hash && !(await tryPassword(ctx, user, current_password))) {
      throw invalidField("current_password", "issue.wrong");
    }
    const hash = await hashPassword(password);
    return ctx.db.$transaction(async (tx) => {
      await refuseIfPasswordChanged(tx, user);
      const changed = await replacePassword(tx, ctx.now(), user, hash);
      await auditAccount(tx, ctx, user, { action: "member.password_changed" });
      return startSession(tx, ctx, changed, ctx.orgId);
    });
  },
});
