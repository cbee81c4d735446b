import type { Services } from "@crivo/services/context";
import { openServices } from "@crivo/services/install/open-services";
import { readSettings } from "@crivo/services/install/settings";
import { watchWorker } from "@crivo/services/queue/watch-worker";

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
