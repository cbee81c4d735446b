import { randomUUID } from "node:crypto";
import type { Services } from "@crivo/services/platform/use-cases/context";
import type { MiddlewareHandler } from "hono";
import { routePath } from "hono/route";
import { API_HEADERS, securityHeaders } from "./security-headers.ts";

/** `services` has a log that names the request. */
export type ApiEnv = { Variables: { services: Services; requestId: string } };

const PLAIN_ID = /^[\w-]{1,64}$/;

/** Gives each request an id and each answer its headers, and counts both. */
export function observeRequests(getServices: () => Services): MiddlewareHandler<ApiEnv> {
  return async (http, next) => {
    const startedAt = performance.now();
    const services = getServices();
    const given = http.req.header("x-request-id") ?? "";
    const requestId = PLAIN_ID.test(given) ? given : randomUUID();
    const log = services.log.child({ request_id: requestId });
    http.set("services", { ...services, log });
    http.set("requestId", requestId);

    await next();

    const headers = { ...securityHeaders(services.publicUrl), ...API_HEADERS, "x-request-id": requestId };
    for (const [name, value] of Object.entries(headers))
      if (!http.res.headers.has(name)) http.res.headers.set(name, value);

    // The pattern, because a path holds users' names and ids, and has no end of values.
    const pattern = routePath(http, -1);
    const route = pattern === "/*" ? "unmatched" : pattern.replace(/:(\w+)/g, "{$1}");
    const [{ method }, { status }, ms] = [http.req, http.res, performance.now() - startedAt];
    services.metrics.requests.inc({ method, route, status });
    services.metrics.requestSeconds.observe({ method, route }, ms / 1000);
    log[status >= 500 ? "warn" : "debug"]({ method, route, status, duration_ms: Math.round(ms) }, "answered");
  };
}
