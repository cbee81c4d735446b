import { getDecisionStatement, getEvidenceBundle } from "@crivo/services/evidence/bundles/read-bundle";
import { checkGate, previewGate, promoteVersion } from "@crivo/services/release/gate/ask-gate";
import { overrideVersion } from "@crivo/services/release/gate/override-gate";
import { getGateDecision, listGateDecisions, listPromotions } from "@crivo/services/release/gate/read-history";
import { rollBack } from "@crivo/services/release/gate/roll-back";
import { clearHarm } from "@crivo/services/release/harms/clear-harm";
import { listHarms } from "@crivo/services/release/harms/read-harms";
import type { RouteTable } from "../route.ts";

export const gateRoutes = {
  "POST /gate/checks": { useCase: checkGate, reply: "gate" },
  "GET /gate/preview": { useCase: previewGate },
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
} as const satisfies RouteTable;
