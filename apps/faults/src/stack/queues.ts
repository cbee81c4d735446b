import { createPostgresBackend, Queue } from "bullmq";
import { Redis } from "ioredis";
import pg from "pg";
import type { Stack } from "./start-stack.ts";

export type JobQueue = Pick<Queue, "add" | "getJobs" | "getJob" | "getJobSchedulers" | "pause" | "resume">;

/** Reaches one of Crivo's queues as any other client of BullMQ would. */
export async function withQueue<Result>(
  { database, redis }: Stack,
  name: "sampling" | "judging",
  use: (queue: JobQueue) => Promise<Result>,
): Promise<Result> {
  const connection = redis
    ? new Redis(redis.url, { maxRetriesPerRequest: null })
    : new pg.Pool({ connectionString: database.url, max: 2, options: "-c search_path=bullmq" });
  const queue =
    connection instanceof Redis
      ? new Queue(name, { connection })
      : new Queue(name, { connection }, createPostgresBackend);
  try {
    return await use(queue);
  } finally {
    await queue.close();
    if (connection instanceof Redis) connection.disconnect();
    else await connection.end();
  }
}
