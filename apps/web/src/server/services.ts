import type { Services } from "@crivo/services/context";
import { openServices } from "@crivo/services/install/open-services";
import { readSettings } from "@crivo/services/install/settings";

// Next.js loads a module once for pages and once for route handlers. On the global object they share one pool.
const shared = globalThis as { crivoServices?: Services };

export function getServices(): Services {
  shared.crivoServices ??= openServices(readSettings(process.env), "web");
  return shared.crivoServices;
}
