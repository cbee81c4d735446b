import { openServices } from "@crivo/services/install/open-services";
import { readSettings } from "@crivo/services/install/settings";
import { watchWorker } from "@crivo/services/queue/watch-worker";

/** With services of its own: Next.js bundles this apart from the routes, and the two would not know each other's errors. */
export function startWatch(): void {
  watchWorker(openServices(readSettings(process.env), "web"));
}
