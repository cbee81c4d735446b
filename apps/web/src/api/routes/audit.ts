import { createCheckpoint, listCheckpoints } from "@crivo/services/audit/checkpoints";
import { exportAuditLog } from "@crivo/services/audit/export-audit-log";
import { listAuditEntries } from "@crivo/services/audit/list-audit-entries";
import { summarizeAuditLog } from "@crivo/services/audit/summarize-audit-log";
import { verifyAuditLog } from "@crivo/services/audit/verify-audit-log";
import { listSigningKeys, rotateSigningKey } from "@crivo/services/signing/signing-keys";
import type { RouteTable } from "../route.ts";

export const auditRoutes = {
  "GET /audit": { useCase: listAuditEntries },
  "GET /audit/summary": { useCase: summarizeAuditLog },
  "GET /audit/export": { useCase: exportAuditLog, reply: "lines" },
  "POST /audit/verify": { useCase: verifyAuditLog, repeatable: true },
  "GET /audit/checkpoints": { useCase: listCheckpoints },
  "POST /audit/checkpoints": { useCase: createCheckpoint, repeatable: true },
  "GET /signing-keys": { useCase: listSigningKeys },
  "POST /signing-keys/rotate": { useCase: rotateSigningKey },
} as const satisfies RouteTable;
