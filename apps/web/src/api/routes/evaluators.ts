import {
  approveEvaluatorVersion,
  pauseEvaluator,
  resumeEvaluator,
  retireEvaluatorByName,
} from "@crivo/services/evaluators/change-evaluator";
import { getEvaluator, listEvaluators } from "@crivo/services/evaluators/read-evaluators";
import type { RouteTable } from "../route.ts";

export const evaluatorRoutes = {
  "GET /evaluators": { useCase: listEvaluators },
  "GET /evaluators/{name}": { useCase: getEvaluator },
  "POST /evaluators/{name}/versions/{number}/approve": { useCase: approveEvaluatorVersion },
  "POST /evaluators/{name}/pause": { useCase: pauseEvaluator },
  "POST /evaluators/{name}/resume": { useCase: resumeEvaluator },
  "POST /evaluators/{name}/retire": { useCase: retireEvaluatorByName },
} as const satisfies RouteTable;
