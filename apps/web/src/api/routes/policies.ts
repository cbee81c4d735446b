import { previewPolicy } from "@crivo/services/policies/preview-policy";
import { getPolicy, listPolicies } from "@crivo/services/policies/read-policies";
import { retirePolicyByName } from "@crivo/services/policies/save-policy";
import type { RouteTable } from "../route.ts";

export const policyRoutes = {
  "GET /policies": { useCase: listPolicies },
  "POST /policies/preview": { useCase: previewPolicy, repeatable: true },
  "GET /policies/{name}": { useCase: getPolicy },
  "POST /policies/{name}/retire": { useCase: retirePolicyByName },
} as const satisfies RouteTable;
