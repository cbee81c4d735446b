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
