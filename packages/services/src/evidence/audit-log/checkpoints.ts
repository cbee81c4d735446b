import { CHECKPOINT_FORMAT, checkpointFileSchema, stateCheckpoint } from "@crivo/core/evidence/checkpoint";
import { envelopeSchema } from "@crivo/core/evidence/envelope";
import type { PublicKey } from "@crivo/core/evidence/keys";
import { z } from "zod";
import type { AuditCheckpoint } from "#generated/client";
import { signStatement } from "#platform/signing/sign-statement";
import { readPublicKeys } from "#platform/signing/signing-keys";
import { refuseAgentLimits, signatureOf, signatureSchema } from "#platform/use-cases/actor";
import { pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { sealRecords } from "./seal-records.ts";

const checkpointView = z.object({
  id: z.string(),
  sequence: z.int().describe("The last entry that it covers."),
  hash: z.string(),
  key_id: z.string(),
  created_by: signatureSchema,
  created_at: z.iso.datetime(),
  file: checkpointFileSchema.describe("What to keep, somewhere that this install's operators can't write to."),
});

function toView(row: AuditCheckpoint, keys: PublicKey[]): z.output<typeof checkpointView> {
  const { id, sequence, hash, key_id } = row;
  const key = keys.find((one) => one.id === key_id) as PublicKey;
  return {
    id,
    sequence,
    hash,
    key_id,
    created_by: signatureSchema.parse(row.created_by),
    created_at: row.created_at.toISOString(),
    file: { format: CHECKPOINT_FORMAT, version: 1, key, envelope: envelopeSchema.parse(row.envelope) },
  };
}

export const createCheckpoint = defineUseCase({
  summary: "Seal what waits and sign the audit log's last hash. While the log stands still, the checkpoint is the same",
  permission: "checkpoints:create",
  input: z.strictObject({}),
  output: checkpointView,
  async run(ctx) {
    refuseAgentLimits(ctx.actor, "audit_log");
    const { db, orgId: org_id } = ctx;
    await sealRecords(ctx, org_id);

    const { sequence, hash } = await db.auditLink.findFirstOrThrow({
      where: { org_id },
      orderBy: { sequence: "desc" },
    });
    const created_at = ctx.now();
    const { erasable_entries } = await db.organization.findUniqueOrThrow({ where: { id: org_id } });
    const claim = { organization: org_id, sequence, hash, erasable_entries, created_at: created_at.toISOString() };
    const envelope = await signStatement(db, ctx, stateCheckpoint(claim));
    const key_id = envelope.signatures[0]?.keyid as string;
    await db.auditCheckpoint.createMany({
      data: { org_id, sequence, hash, key_id, envelope, created_by: signatureOf(ctx.actor), created_at },
      skipDuplicates: true,
    });
    const stored = await db.auditCheckpoint.findFirstOrThrow({ where: { org_id, sequence } });
    return toView(stored, await readPublicKeys(db, org_id));
  },
});

export const listCheckpoints = defineUseCase({
  summary: "List the audit log's checkpoints, newest first",
  permission: "read",
  input: z.strictObject(pageFields),
  output: pageOf(checkpointView),
  async run(ctx, input) {
    refuseAgentLimits(ctx.actor, "audit_log");
    const where = { org_id: ctx.orgId };
    const rows = await ctx.db.auditCheckpoint.findMany({ where, orderBy: { sequence: "desc" }, ...rangeOf(input) });
    const keys = await readPublicKeys(ctx.db, ctx.orgId);
    const views = rows.map((row) => toView(row, keys));
    return toPage(input, views, await ctx.db.auditCheckpoint.count({ where }));
  },
});
