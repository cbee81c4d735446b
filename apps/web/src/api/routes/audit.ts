import { listAuditEntries } from "@crivo/services/audit/list-audit-entries";
import type { RouteTable } from "../route.ts";

export const auditRoutes = {
  "GET /audit": { useCase: listAuditEntries },
} as const satisfies RouteTable;
