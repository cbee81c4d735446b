import { listPendingRuns } from "@crivo/services/release/experiments/list-pending-runs";
import { getExperimentCase, listExperimentCases } from "@crivo/services/release/experiments/read-cases";
import {
  getExperiment,
  getExperimentResult,
  listExperiments,
} from "@crivo/services/release/experiments/read-experiments";
import { cancelExperiment, registerExperiment } from "@crivo/services/release/experiments/register-experiment";
import { submitRuns } from "@crivo/services/release/experiments/submit-runs";
import type { RouteTable } from "../route.ts";

export const experimentRoutes = {
  "POST /experiments": { useCase: registerExperiment, query: ["dry_run"] },
  "GET /experiments": { useCase: listExperiments },
  "GET /experiments/{id}": { useCase: getExperiment },
  "GET /experiments/{id}/result": { useCase: getExperimentResult },
  "POST /experiments/{id}/cancel": { useCase: cancelExperiment },
  "GET /experiments/{id}/pending-runs": { useCase: listPendingRuns },
  "POST /experiments/{id}/runs": { useCase: submitRuns, query: ["partial"], large: true, repeatable: true },
  "GET /experiments/{id}/cases": { useCase: listExperimentCases },
  "GET /experiments/{id}/cases/{case_id}": { useCase: getExperimentCase },
} as const satisfies RouteTable;
