import { checkpointFileSchema } from "@crivo/core/evidence/checkpoint";
import { verificationSchema } from "@crivo/core/evidence/verification";
import { verifyAuditExport } from "@crivo/core/evidence/verify-audit-export";
import { z } from "zod";
import { openSnapshot } from "#evidence/exports/open-snapshot";
import { IDLE_MS, toStream } from "#evidence/exports/to-stream";
import { refuseAgentLimits } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { readExportHead, scanAuditLog } from "./scan-audit-log.ts";

export const exportAuditLog = defineUseCase({
  summary: "Stream the whole audit log, with its sealed records, checkpoints and public keys, for `crivo audit verify`",
  permission: "read",
  input: z.strictObject({}),
  output: z.custom<ReadableStream<Uint8Array>>(),
  async run(ctx) {
    refuseAgentLimits(ctx.actor, "audit_log");
    const snapshot = await openSnapshot(ctx);
    return toStream(writeLines(snapshot.ctx), snapshot, IDLE_MS);
  },
});

async function* writeLines(ctx: Context): AsyncGenerator<string> {
  yield `${JSON.stringify(await readExportHead(ctx))}\n`;
  for await (const lines of scanAuditLog(ctx)) yield lines.map((line) => `${JSON.stringify(line)}\n`).join("");
}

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
