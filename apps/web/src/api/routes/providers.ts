import { listProviders } from "@crivo/services/governance/settings/list-providers";
import { retireProviderByName } from "@crivo/services/governance/settings/save-provider";
import type { RouteTable } from "../route.ts";

export const providerRoutes = {
  "GET /providers": { useCase: listProviders },
  "POST /providers/{name}/retire": { useCase: retireProviderByName },
} as const satisfies RouteTable;
