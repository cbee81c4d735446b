import { GRANTS, type Permission, scopesWith } from "@crivo/core/access/permissions";
import { z } from "zod";
import { ServiceError } from "#platform/errors";

/** How records name whoever acted. */
export const signatureSchema = z.object({
  type: z.enum(["user", "api_key", "system"]),
  id: z.string().nullable(),
  name: z.string(),
  /** The person behind the act: the user, or whoever created the key. */
  user_id: z.string().nullable(),
});
export type Signature = z.output<typeof signatureSchema>;

/** A remark that someone put their name to, such as an alert's resolution. */
export const noteSchema = z.object({ by: signatureSchema, at: z.iso.datetime(), reason: z.string().nullable() });
export type Note = z.output<typeof noteSchema>;

export type Actor = Signature & {
  permissions: readonly Permission[];
  /** The agents that a key is limited to; null for all. */
  agents: readonly string[] | null;
  sessionId?: string;
};

/** Signs what Crivo does by itself. It is granted nothing, since no request is ever made in its name. */
export const SYSTEM: Actor = { type: "system", id: null, name: "Crivo", user_id: null, permissions: [], agents: null };

export function signatureOf({ type, id, name, user_id }: Actor): Signature {
  return { type, id, name, user_id };
}

export function noteBy({ actor, now }: { actor: Actor; now(): Date }, reason: string | null): Note {
  return { by: signatureOf(actor), at: now().toISOString(), reason };
}

export function isSamePerson(a: Signature, b: Signature): boolean {
  return (a.user_id ?? a.id) === (b.user_id ?? b.id);
}

export function authorize(actor: Actor, permission: Permission): void {
  if (actor.permissions.includes(permission)) return;
  const need =
    actor.type === "api_key"
      ? `a key with the scope ${scopesWith(permission).join(" or ")}`
      : `the role ${GRANTS[permission].role}${permission === "holdout:read" ? ", or holdout access from an admin" : ""}`;
  throw new ServiceError("forbidden", "forbidden", `This needs ${need}.`);
}

export function mayReachAgent(actor: Actor, agent: string): boolean {
  return actor.agents?.includes(agent) ?? true;
}

export function authorizeAgent(actor: Actor, agent: string): void {
  if (!mayReachAgent(actor, agent)) refuseAgentLimits(actor, `"${agent}"`);
}

/** For what spans every agent. */
export function refuseAgentLimits(actor: Actor, what: string): void {
  if (actor.agents === null) return;
  throw new ServiceError(
    "forbidden",
    "forbidden",
    `This key is limited to ${actor.agents.join(", ")} and can't reach ${what}.`,
  );
}

export function personOf({ id, name }: { id: string; name: string }): Actor {
  return { type: "user", id, name, user_id: id, permissions: [], agents: null };
}

/** For what concerns a person's own account, which a key that they made must not reach. Answers their id. */
export function requirePerson(actor: Actor): string {
  if (actor.type === "user" && actor.id) return actor.id;
  throw new ServiceError("forbidden", "session_required", "This needs a signed-in person, not an API key.");
}
