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
/** Redis's client keeps each job in memory until its server is back. Past this many, recovery has to find the work. */
const MAX_UNANSWERED = 1000;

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

  let unanswered = 0;
  let isSilent = false;

  return {
    async add(job, delayMs = 0) {
      if (unanswered >= MAX_UNANSWERED) return;
      unanswered++;
      const sending = send(job, delayMs).then(() => {
        unanswered--;
        isSilent = false;
        return "answered";
      });
      // Once one job has waited in vain the others don't, or an outage of the queue would slow every request.
      if (isSilent) return;
      if (!(await Promise.race([sending, sleep(PATIENCE_MS, undefined, { ref: false })]))) isSilent = true;
    },
    async close() {
      await Promise.all(Object.values(queues).map((queue) => queue.close()));
    },
  };
}
