import { listProviders } from "@crivo/services/providers/list-providers";
import { retireProviderByName } from "@crivo/services/providers/save-provider";
import type { RouteTable } from "../route.ts";

export const providerRoutes = {
  "GET /providers": { useCase: listProviders },
  "POST /providers/{name}/retire": { useCase: retireProviderByName },
} as const satisfies RouteTable;
