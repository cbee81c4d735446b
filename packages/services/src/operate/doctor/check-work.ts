import { Redis } from "ioredis";
import { readBacklog } from "#operate/overview/read-backlog";
import { readWorkerHealth } from "#pipeline/sweeps/heartbeat";
import type { Database } from "#platform/database/connect";
import { sql } from "#platform/database/sql";
import { openQueueBackend, type QueueLocation } from "#platform/queue/backend";
import { causeOf, type Finding, failed, ok, warning } from "./finding.ts";

/** Two sweeps' time. */
const LONG_WAIT_SECONDS = 30 * 60;

export async function checkQueue(location: QueueLocation): Promise<Finding> {
  if (location.redisUrl) return checkRedis(location.redisUrl);
  const queue = openQueueBackend(location, () => {}).openQueue("sampling");
  try {
    await queue.getJobSchedulers();
    return ok("The queue in PostgreSQL answers.");
  } catch (error) {
    const fix = "Start Crivo, which sets it up. If the server has REDIS_URL, set that here too.";
    return failed(`The queue in PostgreSQL can't be used: ${causeOf(error)}`, fix);
  } finally {
    await queue.close().catch(() => {});
  }
}

/** A client of its own, because the queue's would wait for ever. */
async function checkRedis(url: string): Promise<Finding> {
  let cause: unknown;
  const redis = new Redis(url, { retryStrategy: () => null, commandTimeout: 10_000 }).on("error", (error) => {
    cause ??= error;
  });
  try {
    const info = await redis.info();
    if (/^role:slave/m.test(info)) return failed("Redis is a replica.", "Point REDIS_URL at the primary.");
    const policy = info.match(/^maxmemory_policy:(\S+)/m)?.[1];
    if (policy === "noeviction") return ok("The queue on Redis answers.");
    return warning(`Redis may evict jobs: its maxmemory-policy is ${policy ?? "hidden"}.`, "Set it to noeviction.");
  } catch (error) {
    return failed(
      `Redis can't be used: ${causeOf(cause ?? error)}`,
      "Start it, or correct REDIS_URL. No work is lost.",
    );
  } finally {
    redis.disconnect();
  }
}

export async function checkWorker(db: Database, now: Date): Promise<Finding> {
  const { stalled, last_seen_at } = await readWorkerHealth(db);
  if (stalled) {
    return failed(
      last_seen_at ? `No worker has taken a job since ${last_seen_at}.` : "No worker has ever taken a job.",
      "Start `crivo serve` or `crivo worker`, and read its log. Until then nothing is judged, and gates stay shut.",
    );
  }
  const { age_seconds, executions, evaluations, awaiting_scorers } = await readBacklog(db, sql`true`, now);
  const apart = awaiting_scorers > 0 ? ` ${awaiting_scorers} evaluations wait for your own scorers, not for it.` : "";
  if (age_seconds === null || age_seconds <= LONG_WAIT_SECONDS)
    return ok(`A worker took a job at ${last_seen_at}.${apart}`);
  return warning(
    `${executions} executions and ${evaluations} evaluations wait, the oldest for ${Math.round(age_seconds / 60)} minutes.`,
    "Look at the providers' budgets and limits, and at the worker's log.",
  );
}
