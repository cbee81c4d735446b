import { listAuditEntries } from "@crivo/services/audit/list-audit-entries";
import { listSigningKeys, rotateSigningKey } from "@crivo/services/signing/signing-keys";
import type { RouteTable } from "../route.ts";

export const auditRoutes = {
  "GET /audit": { useCase: listAuditEntries },
  "GET /signing-keys": { useCase: listSigningKeys },
  "POST /signing-keys/rotate": { useCase: rotateSigningKey },
} as const satisfies RouteTable;
