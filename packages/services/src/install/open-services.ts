import { collectDefaultMetrics } from "prom-client";
import { createRequestLimiter } from "../access/limit-requests.ts";
import type { Services } from "../context.ts";
import { connectDatabase } from "../database/connect.ts";
import { createLog } from "../monitoring/create-log.ts";
import { createMetrics } from "../monitoring/metrics.ts";
import { createGuardedFetch } from "../outbound/create-guarded-fetch.ts";
import { openQueueBackend, type QueueBackend } from "../queue/backend.ts";
import { openWorkQueue } from "../queue/work-queue.ts";
import { createSecretBox } from "../secrets/secret-box.ts";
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
