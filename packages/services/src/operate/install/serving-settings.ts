import { checkAgainst, describeIssue } from "@crivo/core/values/issues";
import { z } from "zod";

export const DEFAULT_REQUESTS_PER_MINUTE = 30_000;

const LISTEN = /^(?:\[([\da-f:.]+)\]|([\w.-]+)):(\d{1,5})$/i;

const environmentSchema = z.object({
  CRIVO_REQUESTS_PER_MINUTE: z
    .string()
    .regex(/^\d{1,9}$/, "must be a whole number; 0 turns the limit off")
    .transform(Number)
    .default(DEFAULT_REQUESTS_PER_MINUTE),
  CRIVO_METRICS_TOKEN: z
    .string()
    .regex(/^[!-~]{32,}$/, "needs 32 characters or more, with no space. `openssl rand -hex 32` makes one")
    .optional(),
  CRIVO_WORKER_LISTEN: z
    .string()
    .transform((text) => {
      const [, ipv6, name, port] = LISTEN.exec(text) ?? [];
      return { host: ipv6 ?? name ?? "", port: Number(port) };
    })
    .refine(({ port }) => port >= 1 && port <= 65_535, "must be a host and a port, such as 127.0.0.1:3001")
    .optional(),
});

export type ServingSettings = {
  requestsPerMinute: number;
  metricsToken: string | null;
  /** Where the worker answers health checks and scrapes. */
  workerListen: { host: string; port: number } | null;
};

/** Apart from the other settings, so that the launcher can check them before it starts anything. */
export function readServingSettings(environment: Record<string, string | undefined>): ServingSettings {
  const checked = checkAgainst(environmentSchema, environment);
  if (!checked.ok) throw new Error(`${checked.issues.map(describeIssue).join("; ")}.`);
  return {
    requestsPerMinute: checked.value.CRIVO_REQUESTS_PER_MINUTE,
    metricsToken: checked.value.CRIVO_METRICS_TOKEN ?? null,
    workerListen: checked.value.CRIVO_WORKER_LISTEN ?? null,
  };
}
