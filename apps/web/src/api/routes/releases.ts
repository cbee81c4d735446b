import { getDecisionStatement, getEvidenceBundle } from "@crivo/services/evidence/bundles/read-bundle";
import { getAgent, listAgents, listAgentVersions } from "@crivo/services/release/agents/read-agents";
import { setManifest } from "@crivo/services/release/agents/set-manifest";
import { listPendingRuns } from "@crivo/services/release/experiments/list-pending-runs";
import { getExperimentCase, listExperimentCases } from "@crivo/services/release/experiments/read-cases";
import {
  getExperiment,
  getExperimentResult,
  listExperiments,
} from "@crivo/services/release/experiments/read-experiments";
import { cancelExperiment, registerExperiment } from "@crivo/services/release/experiments/register-experiment";
import { submitRuns } from "@crivo/services/release/experiments/submit-runs";
import { takeTurn } from "@crivo/services/release/experiments/take-turn";
import { checkGate, previewGate, promoteVersion } from "@crivo/services/release/gate/ask-gate";
import { overrideVersion } from "@crivo/services/release/gate/override-gate";
import { getGateDecision, listGateDecisions, listPromotions } from "@crivo/services/release/gate/read-history";
import { rollBack } from "@crivo/services/release/gate/roll-back";
import { traceRisks } from "@crivo/services/release/gate/trace-risks";
import { clearHarm } from "@crivo/services/release/harms/clear-harm";
import { listHarms } from "@crivo/services/release/harms/read-harms";
import { advanceRollout } from "@crivo/services/release/rollouts/advance-rollout";
import { getCurrentRollout, getRollout, listRollouts } from "@crivo/services/release/rollouts/read-rollouts";
import { startRollout } from "@crivo/services/release/rollouts/start-rollout";
import { stopRollout } from "@crivo/services/release/rollouts/stop-rollout";
import type { RouteTable } from "../route.ts";

export const releaseRoutes = {
  "POST /experiments": { useCase: registerExperiment, query: ["dry_run"] },
  "GET /experiments": { useCase: listExperiments },
  "GET /experiments/{id}": { useCase: getExperiment },
  "GET /experiments/{id}/result": { useCase: getExperimentResult },
  "POST /experiments/{id}/cancel": { useCase: cancelExperiment },
  "GET /experiments/{id}/pending-runs": { useCase: listPendingRuns },
  "POST /experiments/{id}/runs": { useCase: submitRuns, query: ["partial"], large: true, repeatable: true },
  "POST /experiments/{id}/turns": { useCase: takeTurn, large: true, repeatable: true },
  "GET /experiments/{id}/cases": { useCase: listExperimentCases },
  "GET /experiments/{id}/cases/{case_id}": { useCase: getExperimentCase },

  "POST /gate/checks": { useCase: checkGate, reply: "gate" },
  "GET /gate/preview": { useCase: previewGate },
  "GET /gate/risks": { useCase: traceRisks },
  "GET /gate/decisions": { useCase: listGateDecisions },
  "GET /gate/decisions/{id}": { useCase: getGateDecision },
  "GET /gate/decisions/{id}/statement": { useCase: getDecisionStatement },
  "GET /gate/decisions/{id}/bundle": { useCase: getEvidenceBundle },
  "POST /promotions": { useCase: promoteVersion, reply: "gate" },
  "GET /promotions": { useCase: listPromotions },
  "POST /overrides": { useCase: overrideVersion },
  "POST /rollbacks": { useCase: rollBack },
  "GET /harms": { useCase: listHarms },
  "POST /harms/{id}/clear": { useCase: clearHarm },

  "POST /rollouts": { useCase: startRollout, reply: "gate" },
  "GET /rollouts": { useCase: listRollouts },
  "GET /rollouts/current": { useCase: getCurrentRollout },
  "GET /rollouts/{id}": { useCase: getRollout },
  "POST /rollouts/{id}/advance": { useCase: advanceRollout },
  "POST /rollouts/{id}/stop": { useCase: stopRollout },

  "GET /agents": { useCase: listAgents },
  "GET /agents/{name}": { useCase: getAgent },
  "GET /agents/{name}/versions": { useCase: listAgentVersions },
  "PUT /agents/{name}/versions/{version}/manifest": { useCase: setManifest },
} as const satisfies RouteTable;
