import { compareVersions } from "@crivo/services/quality/calibration/compare-versions";
import { getCalibration } from "@crivo/services/quality/calibration/get-calibration";
import { judgeLabelled } from "@crivo/services/quality/calibration/judge-labelled";
import { listCalibrationCases } from "@crivo/services/quality/calibration/list-cases";
import { getPassRates } from "@crivo/services/quality/calibration/read-pass-rates";
import type { RouteTable } from "../route.ts";

export const calibrationRoutes = {
  "GET /evaluators/{name}/calibration": { useCase: getCalibration },
  "GET /evaluators/{name}/calibration/cases": { useCase: listCalibrationCases },
  "GET /evaluators/{name}/calibration/comparison": { useCase: compareVersions },
  "GET /evaluators/{name}/calibration/pass-rates": { useCase: getPassRates },
  "POST /evaluators/{name}/calibration/judge": { useCase: judgeLabelled, query: ["dry_run"] },
} as const satisfies RouteTable;
