import { countFailureModes } from "@crivo/services/mining/count-failure-modes";
import { getCaseDraft } from "@crivo/services/mining/draft-case";
import { listIncidents } from "@crivo/services/mining/list-incidents";
import { listLeads } from "@crivo/services/mining/list-leads";
import { mineCase } from "@crivo/services/mining/mine-case";
import { listMinedCases } from "@crivo/services/mining/mined-cases";
import type { RouteTable } from "../route.ts";

export const miningRoutes = {
  "GET /mining/executions": { useCase: listLeads },
  "GET /mining/failure-modes": { useCase: countFailureModes },
  "GET /mining/incidents": { useCase: listIncidents },
  "GET /mining/draft": { useCase: getCaseDraft },
  "GET /mining/cases": { useCase: listMinedCases },
  "POST /mining/cases": { useCase: mineCase, large: true },
} as const satisfies RouteTable;
