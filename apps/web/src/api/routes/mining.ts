import { countFailureModes } from "@crivo/services/quality/mining/count-failure-modes";
import { getCaseDraft } from "@crivo/services/quality/mining/draft-case";
import { listIncidents } from "@crivo/services/quality/mining/list-incidents";
import { listLeads } from "@crivo/services/quality/mining/list-leads";
import { mineCase } from "@crivo/services/quality/mining/mine-case";
import { listMinedCases } from "@crivo/services/quality/mining/mined-cases";
import type { RouteTable } from "../route.ts";

export const miningRoutes = {
  "GET /mining/executions": { useCase: listLeads },
  "GET /mining/failure-modes": { useCase: countFailureModes },
  "GET /mining/incidents": { useCase: listIncidents },
  "GET /mining/draft": { useCase: getCaseDraft },
  "GET /mining/cases": { useCase: listMinedCases },
  "POST /mining/cases": { useCase: mineCase, large: true },
} as const satisfies RouteTable;
