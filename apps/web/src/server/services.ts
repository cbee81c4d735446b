import { openServices } from "@crivo/services/operate/install/open-services";
import { readSettings } from "@crivo/services/operate/install/settings";
import { watchWorker } from "@crivo/services/operate/jobs/watch-worker";
import type { Services } from "@crivo/services/platform/use-cases/context";

// Next.js loads a module once for pages and once for route handlers. On the global object they share one pool.
const shared = globalThis as { crivoServices?: Services };

/**
 * The first call comes with the health check that ends every start, and begins the watch on the worker. Next's own hook
 * for that is bundled apart, and would load Prisma a second time.
 */
export function getServices(): Services {
  if (!shared.crivoServices) {
    shared.crivoServices = openServices(readSettings(process.env), "web");
    watchWorker(shared.crivoServices);
  }
  return shared.crivoServices;
}
