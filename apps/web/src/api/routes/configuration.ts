import { applyGovernance } from "@crivo/services/governance/files/apply-governance";
import { exportGovernance } from "@crivo/services/governance/files/export-governance";
import {
  approveEvaluatorVersion,
  pauseEvaluator,
  resumeEvaluator,
  retireEvaluatorByName,
} from "@crivo/services/governance/settings/change-evaluator";
import { discardDraft } from "@crivo/services/governance/settings/discard-draft";
import { listEvaluatorTemplates } from "@crivo/services/governance/settings/list-templates";
import { getPolicy, listPolicies } from "@crivo/services/governance/settings/read-policies";
import { retireEnvironmentByName } from "@crivo/services/governance/settings/save-environments";
import { retirePolicyByName } from "@crivo/services/governance/settings/save-policy";
import { cancelBackfill } from "@crivo/services/pipeline/backfills/cancel-backfill";
import { getBackfill, listBackfills } from "@crivo/services/pipeline/backfills/read-backfills";
import { requestBackfill } from "@crivo/services/pipeline/backfills/request-backfill";
import { compareVersions } from "@crivo/services/quality/calibration/compare-versions";
import { getCalibration } from "@crivo/services/quality/calibration/get-calibration";
import { judgeLabelled } from "@crivo/services/quality/calibration/judge-labelled";
import { listCalibrationCases } from "@crivo/services/quality/calibration/list-cases";
import { getPassRates } from "@crivo/services/quality/calibration/read-pass-rates";
import { evaluateByHand } from "@crivo/services/quality/evaluators/evaluate-by-hand";
import { previewEvaluator } from "@crivo/services/quality/evaluators/preview-evaluator";
import { getEvaluator, listEvaluators } from "@crivo/services/quality/evaluators/read-evaluators";
import { testEvaluator } from "@crivo/services/quality/evaluators/test-evaluator";
import { testPair } from "@crivo/services/quality/evaluators/test-pair";
import { editMemory } from "@crivo/services/quality/memory/edit-memory";
import { getAlignment, listAlignments } from "@crivo/services/quality/memory/read-alignments";
import { getMemory, listEpisodes } from "@crivo/services/quality/memory/read-memory";
import { listStudies } from "@crivo/services/quality/memory/read-studies";
import { requestAlignment } from "@crivo/services/quality/memory/request-alignment";
import { requestStudy } from "@crivo/services/quality/memory/request-study";
import { addVariant, judgePinned, removeVariant, stopVariant } from "@crivo/services/quality/workbench/change-variants";
import { getPinnedRun } from "@crivo/services/quality/workbench/get-pinned-run";
import { getWorkbench } from "@crivo/services/quality/workbench/get-workbench";
import { clearWorkbench, pinRuns, unpinRuns } from "@crivo/services/quality/workbench/pin-runs";
import { listEnvironments } from "@crivo/services/records/environments/read-environments";
import { getFourEyes } from "@crivo/services/records/organizations/read-organization";
import { getChangeRequest, listChangeRequests } from "@crivo/services/release/approvals/read-requests";
import {
  approveChangeRequest,
  rejectChangeRequest,
  withdrawChangeRequest,
} from "@crivo/services/release/approvals/settle-request";
import { previewPolicy } from "@crivo/services/release/impact/preview-policy";
import { getVersionImpact } from "@crivo/services/release/impact/read-impact";
import type { RouteTable } from "../route.ts";

export const configurationRoutes = {
  "GET /config": { useCase: exportGovernance },
  "POST /config": { useCase: applyGovernance, query: ["approve", "dry_run", "prune"] },
  "GET /environments": { useCase: listEnvironments },
  "POST /environments/{name}/retire": { useCase: retireEnvironmentByName },

  "GET /four-eyes": { useCase: getFourEyes },
  "GET /change-requests": { useCase: listChangeRequests },
  "GET /change-requests/{id}": { useCase: getChangeRequest },
  "POST /change-requests/{id}/approve": { useCase: approveChangeRequest },
  "POST /change-requests/{id}/reject": { useCase: rejectChangeRequest },
  "POST /change-requests/{id}/withdraw": { useCase: withdrawChangeRequest },

  "GET /evaluators": { useCase: listEvaluators },
  "GET /evaluators/{name}": { useCase: getEvaluator },
  "POST /evaluators/{name}/versions/{number}/approve": { useCase: approveEvaluatorVersion },
  "POST /evaluators/{name}/versions/{number}/discard": { useCase: discardDraft },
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
  "POST /backfills/{id}/cancel": { useCase: cancelBackfill },

  "GET /evaluators/{name}/calibration": { useCase: getCalibration },
  "GET /evaluators/{name}/calibration/cases": { useCase: listCalibrationCases },
  "GET /evaluators/{name}/calibration/comparison": { useCase: compareVersions },
  "GET /evaluators/{name}/calibration/pass-rates": { useCase: getPassRates },
  "POST /evaluators/{name}/calibration/judge": { useCase: judgeLabelled, query: ["dry_run"] },

  "GET /evaluators/{name}/workbench": { useCase: getWorkbench },
  "GET /evaluators/{name}/workbench/pinned-runs/{id}": { useCase: getPinnedRun },
  "POST /evaluators/{name}/workbench/pin": { useCase: pinRuns },
  "POST /evaluators/{name}/workbench/unpin": { useCase: unpinRuns },
  "POST /evaluators/{name}/workbench/variants": { useCase: addVariant, query: ["dry_run"] },
  "POST /evaluators/{name}/workbench/variants/{id}/stop": { useCase: stopVariant },
  "POST /evaluators/{name}/workbench/variants/{id}/remove": { useCase: removeVariant },
  "POST /evaluators/{name}/workbench/judge": { useCase: judgePinned, query: ["dry_run"] },
  "POST /evaluators/{name}/workbench/clear": { useCase: clearWorkbench },

  "POST /evaluators/{name}/alignments": { useCase: requestAlignment, query: ["dry_run"] },
  "GET /evaluators/{name}/alignments": { useCase: listAlignments },
  "GET /alignments/{id}": { useCase: getAlignment },
  "GET /evaluators/{name}/memory": { useCase: getMemory },
  "GET /evaluators/{name}/memory/episodes": { useCase: listEpisodes },
  "POST /evaluators/{name}/memory/edits": { useCase: editMemory },

  "GET /evaluators/{name}/memory-studies": { useCase: listStudies },
  "POST /evaluators/{name}/memory-studies": { useCase: requestStudy, query: ["dry_run"] },

  "GET /policies": { useCase: listPolicies },
  "POST /policies/preview": { useCase: previewPolicy, repeatable: true },
  "GET /policies/{name}": { useCase: getPolicy },
  "POST /policies/{name}/retire": { useCase: retirePolicyByName },
} as const satisfies RouteTable;
