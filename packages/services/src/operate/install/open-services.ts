import { collectDefaultMetrics } from "prom-client";
import { connectDatabase } from "#platform/database/connect";
import { createGuardedFetch } from "#platform/outbound/create-guarded-fetch";
import { openQueueBackend, type QueueBackend } from "#platform/queue/backend";
import { openWorkQueue } from "#platform/queue/work-queue";
import { createSecretBox } from "#platform/secrets/secret-box";
import { createLog } from "#platform/telemetry/create-log";
import { createMetrics } from "#platform/telemetry/metrics";
import type { Services } from "#platform/use-cases/context";
import { createRequestLimiter } from "#platform/use-cases/limit-requests";
import type { Settings } from "./settings.ts";

export type OpenServices = Services & { queueBackend: QueueBackend; close(): Promise<void> };

const GATE_DEADLINE_MS = 5000;

export function openServices(settings: Settings, processName: string): OpenServices {
  const log = createLog(settings.logLevel, processName);
  const metrics = createMetrics();
  // Watching the event loop wakes an idle process, so it is done only for someone who can read the result.
  if (settings.metricsToken) collectDefaultMetrics({ register: metrics.registry });
  const db = connectDatabase(settings.databaseUrl, log);
  const queueBackend = openQueueBackend(settings, (error) => log.warn({ err: error }, "the queue's connection failed"));
  const queue = openWorkQueue(queueBackend, log);
  return {
    db,
    queue,
    queueBackend,
    log,
    secrets: createSecretBox(settings.secretKey, settings.fallbackKeys),
    metrics,
    metricsToken: settings.metricsToken,
    requestLimiter: createRequestLimiter(settings.requestsPerMinute),
    fetch: createGuardedFetch({ allow: settings.outboundAllow }),
    now: () => new Date(),
    publicUrl: settings.publicUrl,
    sso: settings.sso,
    gateDeadlineMs: GATE_DEADLINE_MS,
    async close() {
      await queue.close();
      queueBackend.close();
      await db.$disconnect();
    },
  };
}
