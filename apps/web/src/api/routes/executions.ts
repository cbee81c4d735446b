import { explainSampling } from "@crivo/services/pipeline/executions/explain-sampling";
import { ingestExecutions } from "@crivo/services/pipeline/executions/ingest-executions";
import { getExecution, listExecutions } from "@crivo/services/pipeline/executions/read-executions";
import { getSpan, listSpans } from "@crivo/services/pipeline/traces/read-spans";
import type { RouteTable } from "../route.ts";

export const executionRoutes = {
  "POST /executions": { useCase: ingestExecutions, query: ["partial", "dry_run"], large: true, repeatable: true },
  "GET /executions": { useCase: listExecutions },
  "GET /executions/{id}": { useCase: getExecution },
  "GET /executions/{id}/sampling": { useCase: explainSampling },
  "GET /executions/{id}/spans": { useCase: listSpans },
  "GET /executions/{id}/spans/{span_id}": { useCase: getSpan },
} as const satisfies RouteTable;
