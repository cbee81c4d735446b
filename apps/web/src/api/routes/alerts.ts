import { acknowledgeAlert, resolveAlert } from "@crivo/services/quality/alerts/answer-alert";
import { getAlert, listAlerts } from "@crivo/services/records/alerts/read-alerts";
import type { RouteTable } from "../route.ts";

export const alertRoutes = {
  "GET /alerts": { useCase: listAlerts },
  "GET /alerts/{id}": { useCase: getAlert },
  "POST /alerts/{id}/acknowledge": { useCase: acknowledgeAlert },
  "POST /alerts/{id}/resolve": { useCase: resolveAlert },
} as const satisfies RouteTable;
