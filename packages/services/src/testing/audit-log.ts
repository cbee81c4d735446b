import type { CheckpointFile } from "@crivo/core/evidence/checkpoint";
import type { Verification } from "@crivo/core/evidence/verification";
import { verifyAuditExport } from "@crivo/core/evidence/verify-audit-export";
import { exportAuditLog } from "#evidence/audit-log/export-audit-log";
import type { Context } from "#platform/use-cases/context";

/** An export's lines, parsed. */
export async function readAuditExport(ctx: Context): Promise<unknown[]> {
  const text = await new Response(await exportAuditLog(ctx, {})).text();
  return text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** What an auditor finds who exports the log now, and holds it against the checkpoints that they kept. */
export async function verifyAgainst(ctx: Context, ...checkpoints: CheckpointFile[]): Promise<Verification> {
  const [head, ...lines] = await readAuditExport(ctx);
  return verifyAuditExport(head, lines, { checkpoints, keyIds: [] });
}
