import { applyGovernance } from "@crivo/services/governance/files/apply-governance";
import { exportGovernance } from "@crivo/services/governance/files/export-governance";
import { retireEnvironmentByName } from "@crivo/services/governance/settings/save-environments";
import { listEnvironments } from "@crivo/services/records/environments/read-environments";
import type { RouteTable } from "../route.ts";

export const governanceRoutes = {
  "GET /config": { useCase: exportGovernance },
  "POST /config": { useCase: applyGovernance, query: ["approve", "dry_run", "prune"] },
  "GET /environments": { useCase: listEnvironments },
  "POST /environments/{name}/retire": { useCase: retireEnvironmentByName },
} as const satisfies RouteTable;
