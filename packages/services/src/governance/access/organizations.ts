import { roleSchema } from "@crivo/core/access/permissions";
import { DEFAULT_ENVIRONMENTS, gateSettingsSchema } from "@crivo/core/gate/environment";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { type Author, recordAudit } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { lockGovernance } from "#platform/database/locks";
import { notFound } from "#platform/errors";
import { requirePerson } from "#platform/use-cases/actor";
import { baseField, refuseConflicts } from "#platform/use-cases/edit-conflicts";
import { pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";

const organizationView = z.object({ id: z.string(), name: z.string() });

export const listOrganizations = defineUseCase({
  summary: "List the organizations of which the signed-in person is a member",
  permission: "authenticated",
  input: z.strictObject(pageFields),
  output: pageOf(organizationView.extend({ role: roleSchema })),
  async run({ db, actor }, input) {
    const where = { user_id: requirePerson(actor) };
    const memberships = await db.membership.findMany({
      where,
      include: { org: true },
      orderBy: { org_id: "desc" },
      ...rangeOf(input),
    });
    const rows = memberships.map(({ org, role }) => ({ id: org.id, name: org.name, role: roleSchema.parse(role) }));
    return toPage(input, rows, await db.membership.count({ where }));
  },
});

export const addOrganization = defineUseCase({
  summary: "Create an organization, with the signed-in person as its admin",
  permission: "organization:manage",
  input: z.strictObject({ name: nameSchema }),
  output: organizationView,
  async run(ctx, { name }) {
    const user_id = requirePerson(ctx.actor);
    return ctx.db.$transaction(async (tx) => {
      const orgId = await createOrganization(tx, ctx, name);
      const { user, role } = await tx.membership.create({
        data: { org_id: orgId, user_id, role: "admin" },
        include: { user: true },
      });
      await recordAudit(tx, { ...ctx, orgId }, { action: "member.joined", subject: user.email, after: { role } });
      return { id: orgId, name };
    });
  },
});

export const renameOrganization = defineUseCase({
  summary: "Rename the caller's organization",
  permission: "organization:manage",
  input: z.strictObject({ name: nameSchema, ...baseField }),
  output: organizationView,
  run: (ctx, { name, base }) =>
    ctx.db.$transaction(async (tx) => {
      await lockGovernance(tx, ctx.orgId);
      const where = { id: ctx.orgId };
      const before = await tx.organization.findUniqueOrThrow({ where, select: { name: true } });
      refuseConflicts(base, before, { name });
      if (before.name !== name) {
        await tx.organization.update({ where, data: { name } });
        await recordAudit(tx, ctx, { action: "organization.renamed", subject: name, before, after: { name } });
      }
      return { id: ctx.orgId, name };
    }),
});

export const switchOrganization = defineUseCase({
  summary: "Move the session to another of the person's organizations",
  permission: "authenticated",
  input: z.strictObject({ organization_id: z.guid() }),
  output: organizationView,
  async run({ db, actor }, { organization_id: org_id }) {
    const user_id = requirePerson(actor);
    const membership = await db.membership.findFirst({ where: { org_id, user_id }, include: { org: true } });
    if (!membership) throw notFound("organization", org_id);
    if (actor.sessionId) await db.session.updateMany({ where: { id: actor.sessionId }, data: { org_id } });
    return { id: org_id, name: membership.org.name };
  },
});

export async function createOrganization(
  tx: Transaction,
  author: Omit<Author, "orgId">,
  name: string,
): Promise<string> {
  const settings = gateSettingsSchema.parse({});
  const environments = DEFAULT_ENVIRONMENTS.map((environment, position) => ({ name: environment, position, settings }));
  const { id } = await tx.organization.create({ data: { name, environments: { createMany: { data: environments } } } });
  await recordAudit(tx, { ...author, orgId: id }, { action: "organization.created", subject: name });
  return id;
}
