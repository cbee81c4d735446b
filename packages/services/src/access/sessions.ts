import { permissionSchema, roleSchema } from "@crivo/core/access/permissions";
import { textUpTo } from "@crivo/core/values/text";
import { z } from "zod";
import type { Transaction } from "../database/connect.ts";
import { ServiceError } from "../errors.ts";
import { defineUseCase } from "../use-case.ts";
import { signatureOf, signatureSchema } from "./actor.ts";
import { verifyPassword } from "./passwords.ts";
import { generateToken, hashToken } from "./tokens.ts";

const SESSION_MS = 14 * 24 * 3600_000;

export const emailSchema = textUpTo(200)
  .trim()
  .toLowerCase()
  .pipe(z.email({ pattern: z.regexes.unicodeEmail, error: "must be an email address" }));

/** The API puts the token in a cookie, and leaves it out of the body. */
export const newSessionView = z.object({ session_token: z.string(), expires_at: z.iso.datetime() });
export type NewSession = z.output<typeof newSessionView>;

export async function startSession(db: Transaction, now: Date, userId: string, orgId: string): Promise<NewSession> {
  const token = generateToken();
  const expires_at = new Date(now.getTime() + SESSION_MS);
  await db.session.deleteMany({ where: { user_id: userId, expires_at: { lte: now } } });
  await db.session.create({ data: { token_hash: hashToken(token), user_id: userId, org_id: orgId, expires_at } });
  return { session_token: token, expires_at: expires_at.toISOString() };
}

export const signIn = defineUseCase({
  summary: "Sign in with an email address and a password",
  permission: "public",
  input: z.strictObject({ email: emailSchema, password: z.string().max(256) }),
  output: newSessionView,
  async run(services, { email, password }) {
    const user = await services.db.user.findUnique({
      where: { email },
      include: { memberships: { orderBy: { created_at: "asc" } } },
    });
    const [membership] = user?.memberships ?? [];
    if (!(await verifyPassword(password, user?.password_hash)) || !membership) {
      throw new ServiceError("unauthenticated", "wrong_credentials", "The email address or the password is wrong.");
    }
    return startSession(services.db, services.now(), membership.user_id, membership.org_id);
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
    const organization = await db.organization.findUniqueOrThrow({
      where: { id: orgId },
      select: { id: true, name: true },
    });
    const membership =
      actor.type === "user" && actor.id
        ? await db.membership.findFirst({ where: { org_id: orgId, user_id: actor.id }, include: { user: true } })
        : null;
    return {
      actor: signatureOf(actor),
      email: membership?.user.email ?? null,
      role: membership && roleSchema.parse(membership.role),
      organization,
      permissions: [...actor.permissions],
    };
  },
});
