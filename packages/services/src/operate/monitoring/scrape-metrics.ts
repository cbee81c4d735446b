import { hash, timingSafeEqual } from "node:crypto";
import { Registry } from "prom-client";
import { serviceError } from "#platform/errors";
import type { Services } from "#platform/use-cases/context";
import { readInstallMetricsAcrossOrgs } from "./read-install-metrics.ts";

export const METRICS_TYPE: string = Registry.PROMETHEUS_CONTENT_TYPE;

/**
 * Metrics span organizations, so no organization's key opens them. The install's state comes from web servers alone:
 * it matters most when the worker is down.
 */
export async function scrapeMetrics(
  services: Services,
  role: "web" | "worker",
  authorization: string | undefined,
): Promise<string> {
  const { metrics, metricsToken } = services;
  if (!metricsToken) throw serviceError("metrics_off");
  const given = authorization?.match(/^Bearer +(.+)$/i)?.[1] ?? "";
  if (!timingSafeEqual(hash("sha256", given, "buffer"), hash("sha256", metricsToken, "buffer"))) {
    throw serviceError("unauthenticated.metrics");
  }
  const install = role === "web" ? [await readInstallMetricsAcrossOrgs(services)] : [];
  return Registry.merge([metrics.registry, ...install]).metrics();
}
