import { createCheckpoint, listCheckpoints } from "@crivo/services/evidence/audit-log/checkpoints";
import { exportAuditLog } from "@crivo/services/evidence/audit-log/export-audit-log";
import { listAuditEntries } from "@crivo/services/evidence/audit-log/list-audit-entries";
import { summarizeAuditLog } from "@crivo/services/evidence/audit-log/summarize-audit-log";
import { verifyAuditLog } from "@crivo/services/evidence/audit-log/verify-audit-log";
import { listSigningKeys, rotateSigningKey } from "@crivo/services/platform/signing/signing-keys";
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
