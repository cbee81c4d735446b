import { getEvaluation } from "@crivo/services/pipeline/evaluations/get-evaluation";
import { countEvaluations, listEvaluations } from "@crivo/services/pipeline/evaluations/list-evaluations";
import {
  countSelection,
  dismissEvaluations,
  retryEvaluations,
} from "@crivo/services/pipeline/evaluations/settle-unjudged";
import type { RouteTable } from "../route.ts";

export const evaluationRoutes = {
  "GET /evaluations": { useCase: listEvaluations },
  "GET /evaluations/count": { useCase: countEvaluations },
  "POST /evaluations/selection": { useCase: countSelection, repeatable: true },
  "POST /evaluations/retry": { useCase: retryEvaluations },
  "POST /evaluations/dismiss": { useCase: dismissEvaluations },
  "GET /evaluations/{id}": { useCase: getEvaluation },
} as const satisfies RouteTable;
