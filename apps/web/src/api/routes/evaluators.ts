import { approveEvaluatorVersion } from "@crivo/services/evaluators/change-evaluator";
import { getEvaluator, listEvaluators } from "@crivo/services/evaluators/read-evaluators";
import type { RouteTable } from "../route.ts";

export const evaluatorRoutes = {
  "GET /evaluators": { useCase: listEvaluators },
  "GET /evaluators/{name}": { useCase: getEvaluator },
  "POST /evaluators/{name}/versions/{number}/approve": { useCase: approveEvaluatorVersion },
} as const satisfies RouteTable;
