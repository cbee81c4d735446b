import { permissionSchema, roleSchema } from "@crivo/core/access/permissions";
import { DAY_MS } from "@crivo/core/time/durations";
import { textUpTo } from "@crivo/core/values/text";
import { hint } from "@crivo/core/values/word-issue";
import { z } from "zod";
import type { User } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { lockMembers } from "#platform/database/locks";
import { serviceError } from "#platform/errors";
import { signatureOf, signatureSchema } from "#platform/use-cases/actor";
import type { Services } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { issueDeviceToken, tryPassword } from "./limit-attempts.ts";
import { generateToken, hashToken } from "./tokens.ts";

const SESSION_MS = 14 * DAY_MS;

export const emailSchema = textUpTo(200)
  .trim()
  .toLowerCase()
  .pipe(z.email({ pattern: z.regexes.unicodeEmail, error: hint("issue.email") }));

/** The API puts the tokens in cookies, and leaves them out of the body. */
export const newSessionView = z.object({
  session_token: z.string(),
  device_token: z.string(),
  expires_at: z.iso.datetime(),
});
export type NewSession = z.output<typeof newSessionView>;

export async function startSession(
  db: Transaction,
  services: Services,
  user: User,
  orgId: string,
): Promise<NewSession> {
  const now = services.now();
  const token = generateToken();
  const expires_at = new Date(now.getTime() + SESSION_MS);
  await db.session.deleteMany({ where: { user_id: user.id, expires_at: { lte: now } } });
  await db.session.create({ data: { token_hash: hashToken(token), user_id: user.id, org_id: orgId, expires_at } });
  return { session_token: token, device_token: issueDeviceToken(services, user), expires_at: expires_at.toISOString() };
}

/** Only for someone who has proved who they are, since the refusal says that they are known. */
export async function firstOrganizationOf(db: Transaction, { id, email }: User): Promise<string> {
  const membership = await db.membership.findFirst({ where: { user_id: id }, orderBy: { created_at: "asc" } });
  if (membership) return membership.org_id;
  throw serviceError("not_invited", { email });
}

/** Checking a password is slow. One that was replaced meanwhile must open nothing. */
export async function refuseIfPasswordChanged(tx: Transaction, { id, password_hash }: User): Promise<void> {
  await lockMembers(tx);
  if ((await tx.user.count({ where: { id, password_hash } })) === 0) throw serviceError("wrong_credentials");
}

export const signIn = defineUseCase({
  summary: "Sign in with an email address and a password",
  permission: "public",
  input: z.strictObject({ email: emailSchema, password: z.string().max(256) }),
  output: newSessionView,
  async run(services, { email, password }) {
    const user = await services.db.user.findUnique({ where: { email } });
    const isRight = await tryPassword(services, user ?? { email, password_hash: null }, password);
    if (!user || !isRight) throw serviceError("wrong_credentials");
    return services.db.$transaction(async (tx) => {
      await refuseIfPasswordChanged(tx, user);
      return startSession(tx, services, user, await firstOrganizationOf(tx, user));
    });
  },
});

export const signOut = defineUseCase({
  summary: "End the session",
  permission: "authenticated",
  input: z.strictObject({}),
  output: z.object({}),
  async run({ db, actor }) {
    if (actor.sessionId) await db.session.deleteMany({ where: { id: actor.sessionId } });
    return {};
  },
});

export const describeCaller = defineUseCase({
  summary: "Say who is calling, in which organization, and what they may do",
  permission: "authenticated",
  input: z.strictObject({}),
  output: z.object({
    actor: signatureSchema,
    /** Both are null for a key. */
    email: z.string().nullable(),
    role: roleSchema.nullable(),
    organization: z.object({ id: z.string(), name: z.string() }),
    permissions: z.array(permissionSchema),
  }),
  async run({ db, orgId, actor }) {
    const { id, name } = await db.organization.findUniqueOrThrow({ where: { id: orgId } });
    const membership =
      actor.type === "user" && actor.id
        ? await db.membership.findFirst({ where: { org_id: orgId, user_id: actor.id }, include: { user: true } })
        : null;
    return {
      actor: signatureOf(actor),
      email: membership?.user.email ?? null,
      role: membership && roleSchema.parse(membership.role),
      organization: { id, name },
      permissions: [...actor.permissions],
    };
  },
});
