import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { refuseAgentLimits, signatureSchema } from "../access/actor.ts";
import { pageFields, pageOf, rangeOf, toPage } from "../lists/page.ts";
import { defineUseCase } from "../use-case.ts";

const auditEntryView = z.object({
  id: z.string(),
  created_at: z.iso.datetime(),
  actor: signatureSchema,
  action: z.string(),
  subject_kind: z.string(),
  subject: z.string(),
  before: z.unknown(),
  after: z.unknown(),
});

export const listAuditEntries = defineUseCase({
  summary: "List the audit log",
  permission: "read",
  input: z.strictObject({ ...pageFields, subject_kind: nameSchema.optional(), subject: nameSchema.optional() }),
  output: pageOf(auditEntryView),
  async run(ctx, input) {
    refuseAgentLimits(ctx.actor, "the audit log");
    const where = { org_id: ctx.orgId, subject_kind: input.subject_kind, subject: input.subject };
    const [entries, total] = await Promise.all([
      ctx.db.auditEntry.findMany({ where, omit: { org_id: true }, orderBy: { id: "desc" }, ...rangeOf(input) }),
      ctx.db.auditEntry.count({ where }),
    ]);
    const views = entries.map((entry) => ({
      ...entry,
      id: String(entry.id),
      created_at: entry.created_at.toISOString(),
      actor: signatureSchema.parse(entry.actor),
    }));
    return toPage(input, views, total);
  },
});
