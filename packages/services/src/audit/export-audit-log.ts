import { z } from "zod";
import { refuseAgentLimits } from "../access/actor.ts";
import type { Context } from "../context.ts";
import { openSnapshot } from "../exports/open-snapshot.ts";
import { IDLE_MS, toStream } from "../exports/to-stream.ts";
import { defineUseCase } from "../use-case.ts";
import { readExportHead, scanAuditLog } from "./scan-audit-log.ts";

export const exportAuditLog = defineUseCase({
  summary: "Stream the whole audit log, with its sealed records, checkpoints and public keys, for `crivo audit verify`",
  permission: "read",
  input: z.strictObject({}),
  output: z.custom<ReadableStream<Uint8Array>>(),
  async run(ctx) {
    refuseAgentLimits(ctx.actor, "the audit log");
    const snapshot = await openSnapshot(ctx);
    return toStream(writeLines(snapshot.ctx), snapshot, IDLE_MS);
  },
});

async function* writeLines(ctx: Context): AsyncGenerator<string> {
  yield `${JSON.stringify(await readExportHead(ctx))}\n`;
  for await (const lines of scanAuditLog(ctx)) yield lines.map((line) => `${JSON.stringify(line)}\n`).join("");
}
