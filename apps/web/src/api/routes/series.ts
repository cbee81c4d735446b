import { getOverview } from "@crivo/services/overview/get-overview";
import { getSeries } from "@crivo/services/series/get-series";
import { listSeriesSubjects } from "@crivo/services/series/list-series-subjects";
import { getSpend } from "@crivo/services/spend/get-spend";
import type { RouteTable } from "../route.ts";

export const seriesRoutes = {
  "GET /overview": { useCase: getOverview },
  "GET /series": { useCase: getSeries },
  "GET /series/subjects": { useCase: listSeriesSubjects },
  "GET /spend": { useCase: getSpend },
} as const satisfies RouteTable;
