import { canonicalJson } from "@crivo/core/values/json";
import { nameSchema, textUpTo } from "@crivo/core/values/text";
import { z } from "zod";
import { Prisma } from "#generated/client";
import { recordAudit } from "#platform/audit/record-audit";
import { invalidField, serviceError } from "#platform/errors";
import { authorizeAgent } from "#platform/use-cases/actor";
import { defineUseCase } from "#platform/use-cases/use-case";
import { registerVersions } from "#records/agents/register-versions";

const component = textUpTo(100_000).min(1).optional();

/** What a version is made of. Each part is a name, a digest or the text itself. */
export const manifestSchema = z.strictObject({
  model: component,
  prompt: component,
  tools: z.array(textUpTo(10_000).min(1)).max(1000).optional(),
  workflow: component,
  policy: component,
  build_digest: component,
});

export const setManifest = defineUseCase({
  summary: "Record what a version is made of; it is fixed once set",
  permission: "manifests:write",
  input: manifestSchema.extend({ name: nameSchema, version: nameSchema }),
  output: z.object({ agent: z.string(), version: z.string(), manifest: manifestSchema }),
  async run(ctx, { name: agent, version, ...manifest }) {
    authorizeAgent(ctx.actor, agent);
    if (Object.keys(manifest).length === 0) throw invalidField("", "issue.empty_manifest");
    await ctx.db.$transaction(async (tx) => {
      await registerVersions(tx, ctx.orgId, [{ agent, version }]);
      const where = { name: version, agent: { org_id: ctx.orgId, name: agent } };
      const { count } = await tx.agentVersion.updateMany({
        where: { ...where, manifest: { equals: Prisma.DbNull } },
        data: { manifest },
      });
      if (count > 0)
        return recordAudit(tx, ctx, { action: "agent.manifest_set", subject: agent, after: { version, manifest } });
      const stored = await tx.agentVersion.findFirstOrThrow({ where });
      if (canonicalJson(stored.manifest) !== canonicalJson(manifest)) throw serviceError("manifest_fixed", { version });
    });
    return { agent, version, manifest };
  },
});
