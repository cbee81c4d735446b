import { z } from "zod";

/** Each role includes the ones before it. */
export const ROLES = ["viewer", "reviewer", "editor", "admin"] as const;
export const roleSchema = z.enum(ROLES);
export type Role = z.output<typeof roleSchema>;

export const SCOPES = ["ingest", "read", "gate", "promote", "configure", "score", "holdout", "admin"] as const;
export const scopeSchema = z.enum(SCOPES);
export type Scope = z.output<typeof scopeSchema>;

/** The weakest role that has each permission, and the key scopes that do. The scope `admin` has them all. */
export const GRANTS = {
  read: { role: "viewer", scopes: ["read"] },
  "sweeps:read": { role: "viewer", scopes: ["read", "gate", "promote", "configure"] },
  "experiments:read": { role: "viewer", scopes: ["read", "gate", "promote", "configure"] },
  "rollouts:read": { role: "viewer", scopes: ["read", "gate", "promote", "configure"] },
  // An agent chooses its version with the key that it records with.
  "rollouts:follow": { role: "viewer", scopes: ["ingest", "read", "gate", "promote", "configure"] },
  // An auditor needs one, and it changes nothing that is governed.
  "checkpoints:create": { role: "viewer", scopes: ["read"] },
  "alerts:acknowledge": { role: "reviewer", scopes: ["configure"] },
  "cases:verify": { role: "reviewer", scopes: [] },
  // A gold label can settle what holds the gate shut, so no key of an agent or of CI gives one.
  "labels:write": { role: "reviewer", scopes: ["configure"] },
  // A risk policy's plan has runs judged and then reviewed. The server chooses which, within the provider's budget.
  "sweeps:run": { role: "reviewer", scopes: ["gate", "promote", "configure"] },
  "executions:write": { role: "editor", scopes: ["ingest"] },
  "feedback:write": { role: "editor", scopes: ["ingest"] },
  "manifests:write": { role: "editor", scopes: ["ingest", "promote", "configure"] },
  "gate:check": { role: "editor", scopes: ["gate", "promote"] },
  // Not `ingest`: an agent's own key must not fetch the holdout's tasks.
  "experiments:run": { role: "editor", scopes: ["gate", "promote"] },
  promote: { role: "editor", scopes: ["promote"] },
  // Not `gate` or `promote`: a CI key can't clear what stops it.
  "alerts:resolve": { role: "editor", scopes: ["configure"] },
  "evaluations:manage": { role: "editor", scopes: ["configure"] },
  // It reads the runs that it claims, and its scores open gates, so no key of an agent or of CI has it unasked.
  "evaluations:score": { role: "editor", scopes: ["score"] },
  configure: { role: "editor", scopes: ["configure"] },
  // An admin can also grant it to a member of any role.
  "holdout:read": { role: "admin", scopes: ["holdout"] },
  override: { role: "admin", scopes: [] },
  "organization:manage": { role: "admin", scopes: [] },
  "executions:erase": { role: "admin", scopes: [] },
  "webhooks:manage": { role: "admin", scopes: [] },
  "providers:manage": { role: "admin", scopes: [] },
  "members:manage": { role: "admin", scopes: [] },
  "keys:manage": { role: "admin", scopes: [] },
} as const satisfies Record<string, { role: Role; scopes: readonly Scope[] }>;

export type Permission = keyof typeof GRANTS;

const PERMISSIONS = Object.keys(GRANTS) as Permission[];
export const permissionSchema = z.enum(PERMISSIONS);

export function permissionsOfRole(role: Role): Permission[] {
  return PERMISSIONS.filter((permission) => ROLES.indexOf(role) >= ROLES.indexOf(GRANTS[permission].role));
}

export function permissionsOfMember({ role, holdout }: { role: Role; holdout: boolean }): Permission[] {
  const ofRole = permissionsOfRole(role);
  return PERMISSIONS.filter((permission) => ofRole.includes(permission) || (holdout && permission === "holdout:read"));
}

export function permissionsOfScopes(scopes: readonly Scope[]): Permission[] {
  return PERMISSIONS.filter((permission) => scopesWith(permission).some((scope) => scopes.includes(scope)));
}

/** Whether a key with these scopes can do something that is not among `permissions`. */
export function scopesExceed(scopes: readonly Scope[], permissions: readonly Permission[]): boolean {
  return permissionsOfScopes(scopes).some((permission) => !permissions.includes(permission));
}

export function scopesWith(permission: Permission): Scope[] {
  return [...GRANTS[permission].scopes, "admin"];
}
