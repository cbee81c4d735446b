import { getSweep, requestSweep } from "@crivo/services/pipeline/sweeps/request-sweep";
import type { RouteTable } from "../route.ts";

export const sweepRoutes = {
  "POST /sweeps": { useCase: requestSweep, status: 202 },
  "GET /sweeps/{id}": { useCase: getSweep },
} as const satisfies RouteTable;
