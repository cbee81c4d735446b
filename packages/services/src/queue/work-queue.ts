import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import type { BullQueue, QueueBackend } from "./backend.ts";
import { type Job, type QueueName, queueOf } from "./jobs.ts";

export type WorkQueue = {
  /** Never throws and never waits long: the work is already committed, and a worker finds it without the job too. */
  add(job: Job, delayMs?: number): Promise<void>;
  close(): Promise<void>;
};

const PATIENCE_MS = 2000;
const SLOT_MS = 500;

export function openWorkQueue(backend: QueueBackend, log: Logger): WorkQueue {
  const queues: Partial<Record<QueueName, BullQueue>> = {};

  async function send(job: Job, delayMs: number): Promise<void> {
    const name = queueOf(job);
    queues[name] ??= backend.openQueue(name);
    const queue = queues[name];
    // Equal jobs that fall due in the same slot become one, so that jobs which repeat themselves can't multiply.
    const dueAt = Math.ceil((Date.now() + delayMs) / SLOT_MS) * SLOT_MS;
    const later = delayMs > 0 ? { delay: dueAt - Date.now(), jobId: [...Object.values(job), dueAt].join("_") } : {};
    try {
      await queue.add(job.name, job, { ...later, removeOnComplete: true, removeOnFail: true });
    } catch (error) {
      log.warn({ err: error, job }, "a job could not be queued");
      // A queue whose first connection failed stays failed.
      if (queues[name] === queue) delete queues[name];
      await queue.close().catch(() => undefined);
    }
  }

  return {
    add: (job, delayMs = 0) => Promise.race([send(job, delayMs), sleep(PATIENCE_MS, undefined, { ref: false })]),
    async close() {
      await Promise.all(Object.values(queues).map((queue) => queue.close()));
    },
  };
}
