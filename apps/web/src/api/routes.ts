import { administrationRoutes } from "./routes/administration.ts";
import { configurationRoutes } from "./routes/configuration.ts";
import { datasetRoutes } from "./routes/datasets.ts";
import { releaseRoutes } from "./routes/releases.ts";
import { reviewRoutes } from "./routes/review.ts";
import { trafficRoutes } from "./routes/traffic.ts";

/** Every route under /api/v1. Its permission, input and output are its use case's. A fixed path goes before a `{parameter}`. */
export const routes = {
  ...trafficRoutes,
  ...reviewRoutes,
  ...releaseRoutes,
  ...configurationRoutes,
  ...datasetRoutes,
  ...administrationRoutes,
} as const;
