import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import { isHealthy } from "@crivo/services/operate/install/check-health";
import { METRICS_TYPE, scrapeMetrics } from "@crivo/services/operate/monitoring/scrape-metrics";
import { ServiceError } from "@crivo/services/platform/errors";
import type { Services } from "@crivo/services/platform/use-cases/context";

type Answer = [status: number, body: string, type?: string];

const OK: Answer = [200, '{"status":"ok"}', "application/json"];

/** The worker's health checks and metrics, at the same paths as the web server's. */
export async function serveProbes(
  services: Services,
  address: { host: string; port: number },
  takesJobs: () => Promise<boolean>,
): Promise<Server> {
  async function answer({ url = "", headers }: IncomingMessage): Promise<Answer> {
    switch (url.split("?")[0]) {
      case "/api/health/live":
        return OK;
      case "/api/health":
        if (!(await isHealthy(services))) return [503, "The database can't be reached."];
        return (await takesJobs()) ? OK : [503, "The worker is not taking jobs from its queue."];
      case "/api/metrics":
        return [200, await scrapeMetrics(services, "worker", headers.authorization), METRICS_TYPE];
      default:
        return [404, "The worker answers /api/health, /api/health/live and /api/metrics."];
    }
  }
  function refuse(error: unknown): Answer {
    if (error instanceof ServiceError) return [error.kind === "not_found" ? 404 : 401, error.message];
    services.log.error({ err: error }, "a probe failed");
    return [500, "The worker's log names the cause."];
  }

  const server = createServer(async (request, response) => {
    const [status, body, type = "text/plain"] = await answer(request).catch(refuse);
    response.writeHead(status, { "content-type": type, "cache-control": "no-store" }).end(body);
  });
  await once(server.listen(address), "listening");
  return server;
}
