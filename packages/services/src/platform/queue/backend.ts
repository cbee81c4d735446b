import { createPostgresBackend, Queue, Worker } from "bullmq";
import { Redis } from "ioredis";
import type pg from "pg";
import { applySessionSettings } from "#platform/database/session-settings";
import type { QueueName } from "./jobs.ts";

export type QueueLocation = { databaseUrl: string; redisUrl?: string | undefined };

export type BullQueue = Pick<Queue, "add" | "upsertJobScheduler" | "getJobSchedulers" | "waitUntilReady" | "close">;
export type BullWorker = Pick<Worker, "waitUntilReady" | "isRunning" | "close">;

/** The one place that knows whether BullMQ is on Redis or on PostgreSQL. */
export type QueueBackend = {
  openQueue(name: QueueName): BullQueue;
  openWorker(name: QueueName, concurrency: number, process: (data: unknown) => Promise<void>): BullWorker;
  /** Call it after closing the queues and workers. */
  close(): void;
};

/** BullMQ names its schema in the start-up options, which it loses to any `?options=` in the URL. */
function onConnect(client: pg.ClientBase): Promise<void> {
  return applySessionSettings(client, { search_path: "bullmq" });
}

export function openQueueBackend(
  { databaseUrl, redisUrl }: QueueLocation,
  onError: (error: Error) => void,
): QueueBackend {
  const redis = redisUrl ? new Redis(redisUrl, { maxRetriesPerRequest: null }).on("error", onError) : undefined;
  const postgres = { connectionString: databaseUrl, max: 2, onConnect };

  return {
    openQueue(name) {
      if (redis) return new Queue(name, { connection: redis }).on("error", onError);
      return new Queue(name, { connection: postgres }, createPostgresBackend).on("error", onError);
    },
    openWorker(name, concurrency, process) {
      const processor = (job: { data: unknown }): Promise<void> => process(job.data);
      if (redis) return new Worker(name, processor, { connection: redis, concurrency }).on("error", onError);
      return new Worker(name, processor, { connection: postgres, concurrency }, createPostgresBackend).on(
        "error",
        onError,
      );
    },
    close: () => redis?.disconnect(),
  };
}

export async function migrateQueues({ databaseUrl, redisUrl }: QueueLocation): Promise<void> {
  if (redisUrl) return;
  const connection = { connectionString: databaseUrl, max: 1, migrate: true, onConnect };
  const queue = new Queue("sampling", { connection }, createPostgresBackend);
  try {
    await queue.waitUntilReady();
  } finally {
    await queue.close();
  }
}
