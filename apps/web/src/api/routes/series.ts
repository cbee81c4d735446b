import { getOverview } from "@crivo/services/operate/overview/get-overview";
import { getSeries } from "@crivo/services/quality/series/get-series";
import { getSpend } from "@crivo/services/quality/series/get-spend";
import { listSeriesSubjects } from "@crivo/services/quality/series/list-series-subjects";
import type { RouteTable } from "../route.ts";

export const seriesRoutes = {
  "GET /overview": { useCase: getOverview },
  "GET /series": { useCase: getSeries },
  "GET /series/subjects": { useCase: listSeriesSubjects },
  "GET /spend": { useCase: getSpend },
} as const satisfies RouteTable;
