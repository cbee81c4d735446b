import { getAgent, listAgents, listAgentVersions } from "@crivo/services/release/agents/read-agents";
import { setManifest } from "@crivo/services/release/agents/set-manifest";
import type { RouteTable } from "../route.ts";

export const agentRoutes = {
  "GET /agents": { useCase: listAgents },
  "GET /agents/{name}": { useCase: getAgent },
  "GET /agents/{name}/versions": { useCase: listAgentVersions },
  "PUT /agents/{name}/versions/{version}/manifest": { useCase: setManifest },
} as const satisfies RouteTable;
