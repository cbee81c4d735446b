import { type Role, roleSchema } from "@crivo/core/access/permissions";
import { z } from "zod";
import { type Author, recordAudit } from "../audit/record-audit.ts";
import type { Transaction } from "../database/connect.ts";
import { conflict, ServiceError } from "../errors.ts";
import type { AccountLink, Organization } from "../generated/client.ts";
import { defineUseCase } from "../use-case.ts";
import { signatureOf } from "./actor.ts";
import { emailSchema } from "./sessions.ts";
import { generateToken, hashToken } from "./tokens.ts";

const LINK_MS = 7 * 24 * 3600_000;

type Purpose = { kind: "setup" } | { kind: "invitation"; org_id: string; email: string; role: Role };

export const linkTokenSchema = z.string().min(1).max(200);

export async function createAccountLink(
  tx: Transaction,
  { actor, now }: Omit<Author, "orgId">,
  purpose: Purpose,
): Promise<{ id: string; token: string; expires_at: string }> {
  const token = generateToken();
  const expires_at = new Date(now().getTime() + LINK_MS);
  const { id } = await tx.accountLink.create({
    data: { ...purpose, token_hash: hashToken(token), created_by: signatureOf(actor), expires_at },
  });
  return { id, token, expires_at: expires_at.toISOString() };
}

/** A set-up link belongs to the organization that a bootstrap key made, if there is one. */
export async function findOpenLink(
  db: Transaction,
  now: Date,
  token: string,
): Promise<AccountLink & { org: Organization | null }> {
  const link = await db.accountLink.findUnique({
    where: { token_hash: hashToken(token), used_at: null, expires_at: { gt: now } },
    include: { org: true },
  });
  if (!link || (link.kind === "setup" && (await db.user.count()) > 0)) {
    throw new ServiceError(
      "not_found",
      "link_not_valid",
      "This link has been used, has expired or never existed. Ask for a new one.",
    );
  }
  return link.kind === "setup" ? { ...link, org: await db.organization.findFirst({ orderBy: { id: "asc" } }) } : link;
}

export const inviteMember = defineUseCase({
  summary: "Make a one-time link that admits a person",
  permission: "members:manage",
  input: z.strictObject({ email: emailSchema, role: roleSchema }),
  output: z.object({ id: z.string(), token: z.string(), url: z.string(), expires_at: z.iso.datetime() }),
  run: (ctx, { email, role }) =>
    ctx.db.$transaction(async (tx) => {
      if (await tx.membership.count({ where: { org_id: ctx.orgId, user: { email } } })) {
        throw conflict("already_member", `${email} is already a member.`);
      }
      const link = await createAccountLink(tx, ctx, { kind: "invitation", org_id: ctx.orgId, email, role });
      await recordAudit(tx, ctx, { action: "member.invited", subject: email, after: { role } });
      return { ...link, url: `${ctx.publicUrl}/join/${link.token}` };
    }),
});

export const describeAccountLink = defineUseCase({
  summary: "Say what a set-up or invitation link is for",
  permission: "public",
  input: z.strictObject({ token: linkTokenSchema }),
  output: z.object({
    kind: z.enum(["setup", "invitation"]),
    /** Null on a set-up link that is to create the first one. */
    organization: z.string().nullable(),
    /** Null on a set-up link, which asks for it. */
    email: z.string().nullable(),
    role: roleSchema,
    /** True if the person has an account already; joining then takes that account's password. */
    has_account: z.boolean(),
  }),
  async run({ db, now }, { token }) {
    const link = await findOpenLink(db, now(), token);
    return {
      kind: link.kind === "setup" ? ("setup" as const) : ("invitation" as const),
      organization: link.org?.name ?? null,
      email: link.email,
      role: roleSchema.parse(link.role ?? "admin"),
      has_account: link.email !== null && (await db.user.count({ where: { email: link.email } })) > 0,
    };
  },
});
