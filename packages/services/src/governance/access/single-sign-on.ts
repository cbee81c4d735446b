import { MINUTE_MS } from "@crivo/core/time/durations";
import { z } from "zod";
import type { AccountLink, User } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { lockMembers } from "#platform/database/locks";
import { serviceError } from "#platform/errors";
import { personOf, requirePerson } from "#platform/use-cases/actor";
import type { Services } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { findOpenLink, linkTokenSchema, openAt } from "./account-links.ts";
import { type Challenge, type ProvenIdentity, proveIdentity, requestIdentity } from "./identity-provider.ts";
import { admitByLink } from "./join.ts";
import { auditAccount, replacePassword } from "./own-account.ts";
import { firstOrganizationOf, type NewSession, newSessionView, startSession } from "./sessions.ts";

const FLOW_MS = 10 * MINUTE_MS;
const FLOW_BINDING = "single sign-on";

/** An invitation's token to accept, or the session whose account is to be linked. */
type Purpose = { invitation?: string | undefined; sessionId?: string | undefined };
type Flow = Purpose & { challenge: Challenge; expiresAt: number };

const flowView = z.object({
  url: z.string().describe("Where to send the browser."),
  flow: z.string().describe("A secret to keep in that browser, for POST /auth/sso/finish."),
});

/** The flow is encrypted and kept by the browser, so any web server can finish it, and no other browser can. */
async function startFlow(services: Services, purpose: Purpose): Promise<z.output<typeof flowView>> {
  const { url, challenge } = await requestIdentity(services);
  const flow: Flow = { ...purpose, challenge, expiresAt: services.now().getTime() + FLOW_MS };
  return { url, flow: services.secrets.encrypt(JSON.stringify(flow), FLOW_BINDING) };
}

export const describeSignInMethods = defineUseCase({
  summary: "Say whether single sign-on is set up",
  permission: "public",
  input: z.strictObject({}),
  output: z.object({ sso: z.object({ name: z.string() }).nullable() }),
  run: async ({ sso }) => ({ sso: sso ? { name: sso.name } : null }),
});

export const startSso = defineUseCase({
  summary: "Start signing in through the OpenID Connect provider",
  permission: "public",
  input: z.strictObject({ invitation: linkTokenSchema.optional().describe("The token of an invitation to accept.") }),
  output: flowView,
  run: (services, { invitation }) => startFlow(services, { invitation }),
});

export const startLinkingSso = defineUseCase({
  summary: "Start linking the signed-in person's account to the OpenID Connect provider",
  permission: "authenticated",
  input: z.strictObject({}),
  output: flowView,
  run(ctx) {
    requirePerson(ctx.actor);
    return startFlow(ctx, { sessionId: ctx.actor.sessionId });
  },
});

export const finishSso = defineUseCase({
  summary: "Finish signing in through the OpenID Connect provider",
  permission: "public",
  input: z.strictObject({
    flow: z.string().max(2000),
    query: z.string().max(12_000).describe("The query string with which the provider sent the browser back."),
  }),
  output: newSessionView,
  async run(services, input) {
    const decrypted = services.secrets.decrypt(input.flow, FLOW_BINDING);
    const flow = decrypted ? (JSON.parse(decrypted) as Flow) : null;
    if (!flow || flow.expiresAt <= services.now().getTime()) throw serviceError("sso_expired");
    return signInWithIdentity(services, await proveIdentity(services, flow.challenge, input.query), flow);
  },
});

/** A refusal at any step rolls back the account and the link that were made on the way to it. */
export function signInWithIdentity(
  services: Services,
  identity: ProvenIdentity,
  purpose: Purpose,
): Promise<NewSession> {
  const { db, now } = services;
  return db.$transaction(async (tx) => {
    await lockMembers(tx);
    const session = purpose.sessionId ? await tx.session.findUnique({ where: { id: purpose.sessionId } }) : null;
    if (purpose.sessionId && !session) throw serviceError("sso_expired.session");
    const { issuer, subject } = identity;
    const known = await tx.identity.findFirst({ where: { issuer, subject }, include: { user: true } });
    const user = known?.user ?? (await linkIdentity(tx, now, identity, session !== null));
    if (session && session.user_id !== user.id) throw serviceError("sso_other_address");

    const invitation = await chooseInvitation(tx, now(), user, identity, purpose.invitation);
    if (invitation?.org_id) await admitByLink(tx, now, user, invitation, invitation.org_id);
    if (session) await tx.session.deleteMany({ where: { id: session.id } });
    const orgId = invitation?.org_id ?? session?.org_id ?? (await firstOrganizationOf(tx, user));
    return startSession(tx, services, user, orgId);
  });
}

async function linkIdentity(
  tx: Transaction,
  now: () => Date,
  { issuer, subject, verifiedEmail: email, name }: ProvenIdentity,
  isSignedIn: boolean,
): Promise<User> {
  if (!email) throw serviceError("email_not_verified");
  let user =
    (await tx.user.findUnique({ where: { email } })) ??
    (await tx.user.create({ data: { email, name: name ?? email } }));
  // An address can pass to a new employee, who must not inherit the account.
  if (await tx.identity.count({ where: { user_id: user.id, issuer } })) {
    throw serviceError("identity_conflict", { email });
  }
  await tx.identity.create({ data: { issuer, subject, user_id: user.id } });
  // Any admin can invite an address and choose its password, so the password may not be this person's.
  const dropsPassword = !isSignedIn && user.password_hash !== null;
  if (dropsPassword) user = await replacePassword(tx, now(), user, null);
  const after = { issuer, subject, password_removed: dropsPassword };
  await auditAccount(tx, { actor: personOf(user), now }, user, { action: "member.sso_linked", after });
  return user;
}

/** Without its link, an invitation is accepted only for someone who belongs to no organization. */
async function chooseInvitation(
  tx: Transaction,
  now: Date,
  user: User,
  { verifiedEmail: email }: ProvenIdentity,
  token: string | undefined,
): Promise<AccountLink | null> {
  if (token) {
    const link = await findOpenLink(tx, now, token);
    if (link.kind !== "invitation") throw serviceError("link_not_valid");
    if (link.email === email || link.email === user.email) return link;
    throw serviceError("sso_other_address.invitation", { invited: link.email, email: user.email });
  }
  if (!email || (await tx.membership.count({ where: { user_id: user.id } }))) return null;
  return tx.accountLink.findFirst({ where: { kind: "invitation", email, ...openAt(now) }, orderBy: { id: "desc" } });
}
