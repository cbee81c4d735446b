import { permissionsOfMember, permissionsOfScopes, roleSchema, scopeSchema } from "@crivo/core/access/permissions";
import { MINUTE_MS } from "@crivo/core/time/durations";
import { serviceError } from "#platform/errors";
import { personOf, signatureSchema } from "#platform/use-cases/actor";
import type { Context, Services } from "#platform/use-cases/context";
import { hashToken } from "./tokens.ts";

const LAST_USE_PRECISION_MS = MINUTE_MS;

export function authenticateKey(services: Services, secret: string): Promise<Context> {
  return authenticateStoredKey(services, { key_hash: hashToken(secret) });
}

/** By its id only for a caller who has proved that they speak for the key. */
export async function authenticateStoredKey(
  services: Services,
  where: { key_hash: string } | { id: string },
): Promise<Context> {
  const now = services.now();
  const key = await services.db.apiKey.findUnique({ where });
  if (!key) throw serviceError("unauthenticated.unknown_key");
  if (key.revoked_at) throw serviceError("unauthenticated.revoked");
  if (key.expires_at && key.expires_at <= now)
    throw serviceError("unauthenticated.expired", { at: key.expires_at.toISOString() });

  if (now.getTime() - (key.last_used_at?.getTime() ?? 0) > LAST_USE_PRECISION_MS) {
    await services.db.apiKey.update({ where: { id: key.id }, data: { last_used_at: now } });
  }
  return {
    ...services,
    orgId: key.org_id,
    actor: {
      type: "api_key",
      id: key.id,
      name: key.name,
      user_id: signatureSchema.parse(key.created_by).user_id,
      permissions: permissionsOfScopes(scopeSchema.array().parse(key.scopes)),
      agents: key.agents.length > 0 ? key.agents : null,
    },
  };
}

/** The role is read on every request, so a change to it or a removal takes effect at once. */
export async function authenticateSession(services: Services, token: string): Promise<Context> {
  const session = await services.db.session.findUnique({
    where: { token_hash: hashToken(token), expires_at: { gt: services.now() } },
    include: { user: { include: { memberships: true } } },
  });
  const membership = session?.user.memberships.find(({ org_id }) => org_id === session.org_id);
  if (!session || !membership) throw serviceError("unauthenticated.session_ended");
  const permissions = permissionsOfMember({ role: roleSchema.parse(membership.role), holdout: membership.holdout });
  return {
    ...services,
    orgId: session.org_id,
    actor: { ...personOf(session.user), permissions, sessionId: session.id },
  };
}
