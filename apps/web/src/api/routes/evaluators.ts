import {
  approveEvaluatorVersion,
  pauseEvaluator,
  resumeEvaluator,
  retireEvaluatorByName,
} from "@crivo/services/governance/settings/change-evaluator";
import { listEvaluatorTemplates } from "@crivo/services/governance/settings/list-templates";
import { getBackfill, listBackfills } from "@crivo/services/pipeline/backfills/read-backfills";
import { requestBackfill } from "@crivo/services/pipeline/backfills/request-backfill";
import { evaluateByHand } from "@crivo/services/quality/evaluators/evaluate-by-hand";
import { previewEvaluator } from "@crivo/services/quality/evaluators/preview-evaluator";
import { getEvaluator, listEvaluators } from "@crivo/services/quality/evaluators/read-evaluators";
import { testEvaluator } from "@crivo/services/quality/evaluators/test-evaluator";
import { testPair } from "@crivo/services/quality/evaluators/test-pair";
import { getVersionImpact } from "@crivo/services/release/impact/read-impact";
import type { RouteTable } from "../route.ts";

export const evaluatorRoutes = {
  "GET /evaluators": { useCase: listEvaluators },
  "GET /evaluators/{name}": { useCase: getEvaluator },
  "POST /evaluators/{name}/versions/{number}/approve": { useCase: approveEvaluatorVersion },
  "POST /evaluators/{name}/pause": { useCase: pauseEvaluator },
  "POST /evaluators/{name}/resume": { useCase: resumeEvaluator },
  "POST /evaluators/{name}/retire": { useCase: retireEvaluatorByName },
  "GET /evaluators/{name}/versions/{number}/impact": { useCase: getVersionImpact },
  "GET /evaluator-templates": { useCase: listEvaluatorTemplates },
  "POST /evaluators/preview": { useCase: previewEvaluator, repeatable: true },
  "POST /evaluators/test": { useCase: testEvaluator, repeatable: true },
  "POST /evaluators/test-pair": { useCase: testPair, repeatable: true },
  "POST /evaluations": { useCase: evaluateByHand, status: 202 },
  "POST /backfills": { useCase: requestBackfill, query: ["dry_run"] },
  "GET /backfills": { useCase: listBackfills },
  "GET /backfills/{id}": { useCase: getBackfill },
} as const satisfies RouteTable;
