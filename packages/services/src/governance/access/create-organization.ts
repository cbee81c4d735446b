import { DEFAULT_ENVIRONMENTS, gateSettingsSchema } from "@crivo/core/gate/environment";
import { type Author, recordAudit } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";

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
