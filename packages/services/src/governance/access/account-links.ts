import { type Role, roleSchema } from "@crivo/core/access/permissions";
import { HOUR_MS } from "@crivo/core/time/durations";
import { z } from "zod";
import type { AccountLink, Organization, Prisma } from "#generated/client";
import type { Author } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { serviceError } from "#platform/errors";
import { signatureOf } from "#platform/use-cases/actor";
import { defineUseCase } from "#platform/use-cases/use-case";
import { generateToken, hashToken } from "./tokens.ts";

const LIFETIME_MS = { setup: 7 * 24 * HOUR_MS, invitation: 7 * 24 * HOUR_MS, recovery: HOUR_MS };

type Purpose =
  | { kind: "setup" }
  | { kind: "invitation"; org_id: string; email: string; role: Role }
  | { kind: "recovery"; email: string };

export const linkTokenSchema = z.string().min(1).max(200);

export async function createAccountLink(
  tx: Transaction,
  { actor, now }: Omit<Author, "orgId">,
  purpose: Purpose,
): Promise<{ id: string; token: string; expires_at: string }> {
  const token = generateToken();
  const expires_at = new Date(now().getTime() + LIFETIME_MS[purpose.kind]);
  const { id } = await tx.accountLink.create({
    data: { ...purpose, token_hash: hashToken(token), created_by: signatureOf(actor), created_at: now(), expires_at },
  });
  return { id, token, expires_at: expires_at.toISOString() };
}

export function openAt(now: Date): Prisma.AccountLinkWhereInput {
  return { used_at: null, revoked_at: null, expires_at: { gt: now } };
}

/** A link to join by. A set-up link belongs to the organization that a bootstrap key made, if there is one. */
export async function findOpenLink(
  db: Transaction,
  now: Date,
  token: string,
): Promise<AccountLink & { org: Organization | null }> {
  const link = await db.accountLink.findFirst({
    where: { token_hash: hashToken(token), kind: { in: ["setup", "invitation"] }, ...openAt(now) },
    include: { org: true },
  });
  if (!link || (link.kind === "setup" && (await db.user.count()) > 0)) throw serviceError("link_not_valid");
  return link.kind === "setup" ? { ...link, org: await db.organization.findFirst({ orderBy: { id: "asc" } }) } : link;
}

/** Fails if another request has used or revoked the link since it was read. */
export async function spendLink(tx: Transaction, now: Date, id: string): Promise<void> {
  const { count } = await tx.accountLink.updateMany({ where: { id, ...openAt(now) }, data: { used_at: now } });
  if (count === 0) throw serviceError("link_not_valid");
}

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
