import { checkpointFileSchema } from "@crivo/core/evidence/checkpoint";
import { verificationSchema } from "@crivo/core/evidence/verification";
import { verifyAuditExport } from "@crivo/core/evidence/verify-audit-export";
import { z } from "zod";
import { openSnapshot } from "#evidence/exports/open-snapshot";
import { refuseAgentLimits } from "#platform/use-cases/actor";
import { defineUseCase } from "#platform/use-cases/use-case";
import { readExportHead, scanAuditLog } from "./scan-audit-log.ts";

export const verifyAuditLog = defineUseCase({
  summary: "Verify the audit log where it is stored. This takes the server's word; `crivo audit verify` does not",
  permission: "read",
  input: z.strictObject({
    checkpoints: z.array(checkpointFileSchema).max(1000).default([]).describe("Checkpoints that were kept elsewhere."),
  }),
  output: verificationSchema,
  async run(ctx, { checkpoints }) {
    refuseAgentLimits(ctx.actor, "audit_log");
    const snapshot = await openSnapshot(ctx);
    async function* lines(): AsyncGenerator<unknown> {
      for await (const some of scanAuditLog(snapshot.ctx)) yield* some;
    }
    try {
      return await verifyAuditExport(await readExportHead(snapshot.ctx), lines(), { checkpoints, keyIds: [] });
    } finally {
      await snapshot.close();
    }
  },
});
