import { listStudies } from "@crivo/services/quality/memory/read-studies";
import { requestStudy } from "@crivo/services/quality/memory/request-study";
import type { RouteTable } from "../route.ts";

export const studyRoutes = {
  "GET /evaluators/{name}/memory-studies": { useCase: listStudies },
  "POST /evaluators/{name}/memory-studies": { useCase: requestStudy, query: ["dry_run"] },
} as const satisfies RouteTable;
