import { eraseExecutions } from "@crivo/services/evidence/erasure/erase-executions";
import { previewMasking } from "@crivo/services/governance/settings/preview-masking";
import { getPrivacy, updatePrivacy } from "@crivo/services/governance/settings/privacy-settings";
import type { RouteTable } from "../route.ts";

export const privacyRoutes = {
  "GET /privacy": { useCase: getPrivacy },
  "PUT /privacy": { useCase: updatePrivacy, query: ["dry_run"] },
  "POST /privacy/masking-preview": { useCase: previewMasking, repeatable: true },
  "POST /erasures": { useCase: eraseExecutions, query: ["dry_run"], repeatable: true },
} as const satisfies RouteTable;
