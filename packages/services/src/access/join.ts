import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { recordAudit } from "../audit/record-audit.ts";
import { lockNamed } from "../database/locks.ts";
import { conflict, invalidField } from "../errors.ts";
import { defineUseCase } from "../use-case.ts";
import { findOpenLink, linkTokenSchema } from "./account-links.ts";
import type { Actor } from "./actor.ts";
import { createOrganization } from "./create-organization.ts";
import { hashPassword, passwordSchema, verifyPassword } from "./passwords.ts";
import { emailSchema, newSessionView, startSession } from "./sessions.ts";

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
  run: ({ db, now }, input) =>
    db.$transaction(async (tx) => {
      await lockNamed(tx, "first-run");
      const link = await findOpenLink(tx, now(), input.token);
      const email = link.email ?? input.email;
      if (!email) throw invalidField("email", "is required");

      let user = await tx.user.findUnique({ where: { email } });
      // Any admin can invite any address, so a link alone must never open an account that exists.
      if (user && !(await verifyPassword(input.password, user.password_hash))) {
        throw invalidField("password", "is not the password of your existing account");
      }
      if (!user) {
        if (!input.name) throw invalidField("name", "is required");
        user = await tx.user.create({
          data: { email, name: input.name, password_hash: await hashPassword(input.password) },
        });
      }

      const actor: Actor = {
        type: "user",
        id: user.id,
        name: user.name,
        user_id: user.id,
        permissions: [],
        agents: null,
      };
      const orgId = link.org?.id ?? (await createOrganization(tx, { actor, now }, input.organization ?? "Default"));
      const role = link.role ?? "admin";
      const { count } = await tx.membership.createMany({
        data: { org_id: orgId, user_id: user.id, role },
        skipDuplicates: true,
      });
      if (count === 0) throw conflict("already_member", "You are already a member. Sign in instead.");
      await tx.accountLink.update({ where: { id: link.id }, data: { used_at: now() } });
      await recordAudit(tx, { orgId, actor, now }, { action: "member.joined", subject: email, after: { role } });
      return startSession(tx, now(), user.id, orgId);
    }),
});
