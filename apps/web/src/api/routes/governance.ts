import { listEnvironments } from "@crivo/services/environments/read-environments";
import { retireEnvironmentByName } from "@crivo/services/environments/save-environments";
import { applyGovernance } from "@crivo/services/governance/apply-governance";
import { exportGovernance } from "@crivo/services/governance/export-governance";
import type { RouteTable } from "../route.ts";

export const governanceRoutes = {
  "GET /config": { useCase: exportGovernance },
  "POST /config": { useCase: applyGovernance, query: ["approve", "dry_run", "prune"] },
  "GET /environments": { useCase: listEnvironments },
  "POST /environments/{name}/retire": { useCase: retireEnvironmentByName },
} as const satisfies RouteTable;
