import { phrase } from "@crivo/core/wording/phrase";
import { isHealthy } from "@crivo/services/operate/install/check-health";
import { METRICS_TYPE, scrapeMetrics } from "@crivo/services/operate/monitoring/scrape-metrics";
import { ServiceError } from "@crivo/services/platform/errors";
import type { Services } from "@crivo/services/platform/use-cases/context";
import { Hono } from "hono";
import { cors } from "hono/cors";
import { describeApi } from "./describe-api.ts";
import { handleRoute } from "./handle-route.ts";
import { type ApiEnv, observeRequests } from "./observe-requests.ts";
import { handleOtlp, OTLP_SIGNALS } from "./otlp.ts";
import { problem, problemOf } from "./problems.ts";
import { API_PREFIX, listRoutes } from "./route.ts";
import { routes } from "./routes.ts";

/** Without `credentials`, a browser sends no cookie. */
const FOR_ANY_SITE = cors({
  origin: "*",
  allowMethods: ["POST"],
  allowHeaders: ["authorization", "content-type"],
  maxAge: 7200,
});

/** `getServices` is called on each request, since there is no environment to read while Next.js builds. */
export function createApi(getServices: () => Services): Hono<ApiEnv> {
  const api = new Hono<ApiEnv>();
  let document: object | undefined;

  api.use(observeRequests(getServices));
  api.use(async (http, next) => {
    try {
      decodeURIComponent(new URL(http.req.url).pathname);
    } catch {
      return problem(400, "malformed_path", phrase("malformed_path"));
    }
    return next();
  });

  api.get("/api/health", async (http) =>
    (await isHealthy(http.var.services))
      ? http.json({ status: "ok" })
      : problem(503, "unavailable", phrase("unavailable")),
  );
  api.get("/api/health/live", (http) => http.json({ status: "ok" }));
  api.get("/api/metrics", async (http) => {
    const text = await scrapeMetrics(http.var.services, "web", http.req.header("authorization"));
    return http.body(text, 200, { "content-type": METRICS_TYPE });
  });
  api.get(`${API_PREFIX}/openapi.json`, (http) => {
    document ??= describeApi(routes);
    return http.json(document);
  });
  for (const route of listRoutes(routes)) {
    const path = API_PREFIX + route.path.replace(/\{(\w+)\}/g, ":$1");
    if (route.forBrowsers) api.on([route.method, "OPTIONS"], path, FOR_ANY_SITE);
    api.on(route.method, path, (http) => handleRoute(http, http.var.services, route));
  }
  for (const signal of OTLP_SIGNALS) api.post(`/v1/${signal}`, (http) => handleOtlp(http, http.var.services, signal));

  api.notFound(({ req: { method, path } }) =>
    problem(404, "no_such_route", phrase("no_such_route", { method, path, prefix: API_PREFIX })),
  );
  api.onError((error, http) => {
    if (error instanceof ServiceError) return problemOf(error);
    http.var.services.log.error({ err: error }, "a request failed");
    return problem(500, "internal_error", phrase("internal_error", { request_id: http.var.requestId }));
  });
  return api;
}
