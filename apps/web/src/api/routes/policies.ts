import { getPolicy, listPolicies } from "@crivo/services/governance/settings/read-policies";
import { retirePolicyByName } from "@crivo/services/governance/settings/save-policy";
import { previewPolicy } from "@crivo/services/release/impact/preview-policy";
import type { RouteTable } from "../route.ts";

export const policyRoutes = {
  "GET /policies": { useCase: listPolicies },
  "POST /policies/preview": { useCase: previewPolicy, repeatable: true },
  "GET /policies/{name}": { useCase: getPolicy },
  "POST /policies/{name}/retire": { useCase: retirePolicyByName },
} as const satisfies RouteTable;
