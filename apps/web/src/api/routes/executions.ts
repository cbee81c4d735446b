import { explainSampling } from "@crivo/services/executions/explain-sampling";
import { ingestExecutions } from "@crivo/services/executions/ingest-executions";
import { getExecution, listExecutions } from "@crivo/services/executions/read-executions";
import type { RouteTable } from "../route.ts";

export const executionRoutes = {
  "POST /executions": { useCase: ingestExecutions, query: ["partial", "dry_run"], large: true },
  "GET /executions": { useCase: listExecutions },
  "GET /executions/{id}": { useCase: getExecution },
  "GET /executions/{id}/sampling": { useCase: explainSampling },
} as const satisfies RouteTable;
