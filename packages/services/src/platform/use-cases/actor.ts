import { GRANTS, type Permission, scopesWith } from "@crivo/core/access/permissions";
import type { Spanning } from "@crivo/core/wording/errors";
import { z } from "zod";
import { serviceError } from "#platform/errors";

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
  /** Set for a browser's token, which can speak of nothing else. */
  feedbackToken?: { id: string; execution_id: string; evaluator: string };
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
  if (actor.type === "api_key") throw serviceError("forbidden.scope", { scopes: scopesWith(permission) });
  throw serviceError("forbidden.role", { role: GRANTS[permission].role, holdout: permission === "holdout:read" });
}

export function mayReachAgent(actor: Actor, agent: string): boolean {
  return actor.agents?.includes(agent) ?? true;
}

export function authorizeAgent(actor: Actor, agent: string): void {
  if (!mayReachAgent(actor, agent)) throw serviceError("forbidden.agent", { agents: actor.agents ?? [], agent });
}

/** For what spans every agent. */
export function refuseAgentLimits(actor: Actor, what: Spanning): void {
  if (actor.agents !== null) throw serviceError("forbidden.all_agents", { agents: actor.agents, what });
}

export function personOf({ id, name }: { id: string; name: string }): Actor {
  return { type: "user", id, name, user_id: id, permissions: [], agents: null };
}

/** For what concerns a person's own account, which a key that they made must not reach. Answers their id. */
export function requirePerson(actor: Actor): string {
  if (actor.type === "user" && actor.id) return actor.id;
  throw serviceError("session_required");
}
