import { describeAccountLink, inviteMember } from "@crivo/services/access/account-links";
import { createApiKey, listApiKeys, revokeApiKey } from "@crivo/services/access/api-keys";
import { join } from "@crivo/services/access/join";
import { describeCaller, signIn, signOut } from "@crivo/services/access/sessions";
import { getAgent, listAgents, listAgentVersions } from "@crivo/services/agents/read-agents";
import { setManifest } from "@crivo/services/agents/set-manifest";
import { acknowledgeAlert, resolveAlert } from "@crivo/services/alerts/answer-alert";
import { getAlert, listAlerts } from "@crivo/services/alerts/read-alerts";
import { listAuditEntries } from "@crivo/services/audit/list-audit-entries";
import { listEnvironments } from "@crivo/services/environments/read-environments";
import { retireEnvironmentByName } from "@crivo/services/environments/save-environments";
import { getEvaluation } from "@crivo/services/evaluations/get-evaluation";
import { countEvaluations, listEvaluations } from "@crivo/services/evaluations/list-evaluations";
import { dismissEvaluations, retryEvaluations } from "@crivo/services/evaluations/settle-unjudged";
import { approveEvaluatorVersion } from "@crivo/services/evaluators/change-evaluator";
import { getEvaluator, listEvaluators } from "@crivo/services/evaluators/read-evaluators";
import { ingestExecutions } from "@crivo/services/executions/ingest-executions";
import { getExecution, listExecutions } from "@crivo/services/executions/read-executions";
import { checkGate, previewGate, promoteVersion } from "@crivo/services/gate/ask-gate";
import { getGateDecision, listGateDecisions, listPromotions } from "@crivo/services/gate/read-history";
import { rollBack } from "@crivo/services/gate/roll-back";
import { applyGovernance } from "@crivo/services/governance/apply-governance";
import { getPolicy, listPolicies } from "@crivo/services/policies/read-policies";
import { retirePolicyByName } from "@crivo/services/policies/save-policy";
import { listProviders } from "@crivo/services/providers/list-providers";
import { retireProviderByName } from "@crivo/services/providers/save-provider";
import { getSweep, requestSweep } from "@crivo/services/sweeps/request-sweep";
import type { RouteTable } from "./route.ts";

/** Every route under /api/v1. Its permission, input and output are its use case's. A fixed path goes before a `{parameter}`. */
export const routes = {
  "POST /executions": { useCase: ingestExecutions, query: ["partial", "dry_run"], large: true },
  "GET /executions": { useCase: listExecutions },
  "GET /executions/{id}": { useCase: getExecution },

  "POST /sweeps": { useCase: requestSweep, status: 202 },
  "GET /sweeps/{id}": { useCase: getSweep },

  "GET /evaluations": { useCase: listEvaluations },
  "GET /evaluations/count": { useCase: countEvaluations },
  "POST /evaluations/retry": { useCase: retryEvaluations },
  "POST /evaluations/dismiss": { useCase: dismissEvaluations },
  "GET /evaluations/{id}": { useCase: getEvaluation },

  "GET /alerts": { useCase: listAlerts },
  "GET /alerts/{id}": { useCase: getAlert },
  "POST /alerts/{id}/acknowledge": { useCase: acknowledgeAlert },
  "POST /alerts/{id}/resolve": { useCase: resolveAlert },

  "POST /gate/checks": { useCase: checkGate, reply: "gate" },
  "GET /gate/preview": { useCase: previewGate },
  "GET /gate/decisions": { useCase: listGateDecisions },
  "GET /gate/decisions/{id}": { useCase: getGateDecision },
  "POST /promotions": { useCase: promoteVersion, reply: "gate" },
  "GET /promotions": { useCase: listPromotions },
  "POST /rollbacks": { useCase: rollBack },

  "GET /agents": { useCase: listAgents },
  "GET /agents/{name}": { useCase: getAgent },
  "GET /agents/{name}/versions": { useCase: listAgentVersions },
  "PUT /agents/{name}/versions/{version}/manifest": { useCase: setManifest },

  "POST /config": { useCase: applyGovernance, query: ["approve", "dry_run", "prune"] },

  "GET /evaluators": { useCase: listEvaluators },
  "GET /evaluators/{name}": { useCase: getEvaluator },
  "POST /evaluators/{name}/versions/{number}/approve": { useCase: approveEvaluatorVersion },

  "GET /policies": { useCase: listPolicies },
  "GET /policies/{name}": { useCase: getPolicy },
  "POST /policies/{name}/retire": { useCase: retirePolicyByName },

  "GET /providers": { useCase: listProviders },
  "POST /providers/{name}/retire": { useCase: retireProviderByName },

  "GET /environments": { useCase: listEnvironments },
  "POST /environments/{name}/retire": { useCase: retireEnvironmentByName },

  "GET /audit": { useCase: listAuditEntries },

  "GET /api-keys": { useCase: listApiKeys },
  "POST /api-keys": { useCase: createApiKey },
  "POST /api-keys/{id}/revoke": { useCase: revokeApiKey },
  "POST /invitations": { useCase: inviteMember },

  "GET /auth/me": { useCase: describeCaller },
  "POST /auth/link": { useCase: describeAccountLink },
  "POST /auth/join": { useCase: join, reply: "start-session" },
  "POST /auth/sign-in": { useCase: signIn, reply: "start-session" },
  "POST /auth/sign-out": { useCase: signOut, reply: "end-session" },
} as const satisfies RouteTable;
