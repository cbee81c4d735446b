import { type Permission, permissionsOfRole, ROLES } from "@crivo/core/access/permissions";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { defineUseCase } from "#platform/use-cases/use-case";
import { UNCONFIRMED } from "./person-behind.ts";

export async function hasFourEyes(db: Transaction, orgId: string): Promise<boolean> {
  return (await db.organization.findUniqueOrThrow({ where: { id: orgId }, select: { four_eyes: true } })).four_eyes;
}

export function countMembersWith(db: Transaction, orgId: string, permission: Permission): Promise<number> {
  const roles = ROLES.filter((role) => permissionsOfRole(role).includes(permission));
  return db.membership.count({ where: { org_id: orgId, role: { in: roles }, NOT: UNCONFIRMED } });
}

export const getFourEyes = defineUseCase({
  summary: "Say whether four eyes are on, and how many members could be the second person",
  permission: "read",
  input: z.strictObject({}),
  output: z.object({
    four_eyes: z.boolean(),
    /** Editors and admins who are confirmed. */
    approvers: z.int(),
    admins: z.int(),
  }),
  run: async ({ db, orgId }) => ({
    four_eyes: await hasFourEyes(db, orgId),
    approvers: await countMembersWith(db, orgId, "configure"),
    admins: await countMembersWith(db, orgId, "override"),
  }),
});
