import { setTimeout as sleep } from "node:timers/promises";
import type { OpenServices } from "@crivo/services/operate/install/open-services";
import { recoverWorkAcrossOrgs } from "@crivo/services/operate/jobs/recover-work";
import { HEARTBEAT_MS } from "@crivo/services/pipeline/sweeps/heartbeat";
import type { BullQueue, BullWorker } from "@crivo/services/platform/queue/backend";
import { type Job, QUEUE_NAMES, type QueueName } from "@crivo/services/platform/queue/jobs";
import { createSender } from "@crivo/services/platform/webhooks/create-sender";
import { SWEEP_CRON } from "@crivo/services/records/sampling/schedule";
import { withinDeadline } from "@crivo/services/release/gate/within-deadline";
import { createProcessor } from "./create-processor.ts";

/**
 * How many jobs a worker runs at once, and how many of them may be one organization's. A judging job is one provider's
 * whole line.
 */
const PLACES: Record<QueueName, { all: number; share: number }> = {
  sampling: { all: 16, share: 4 },
  judging: { all: 200, share: 50 },
};
const RECOVERY_MS = 30_000;
const SEND_WEBHOOKS_MS = 1000;
const QUEUE_PATIENCE_MS = 3000;
const RECONNECT_MS = 1000;

export type RunningWorker = { takesJobs(): Promise<boolean>; stop(): Promise<void> };

/** It waits for a database or a queue that is away, as it does when it loses them later. */
export async function startWorker(services: OpenServices): Promise<RunningWorker> {
  const { queueBackend, log } = services;
  const stopping = new AbortController();

  // Before the queues, which it does not need.
  const sender = createSender(services);
  const sending = setInterval(sender.sendDue, SEND_WEBHOOKS_MS);

  const [schedule, ...workers] = await Promise.all([
    openWhenReachable(services, () => queueBackend.openQueue("sampling")),
    ...QUEUE_NAMES.map((name) => {
      const process = createProcessor(services, PLACES[name].share, stopping.signal);
      return openWhenReachable(services, () => queueBackend.openWorker(name, PLACES[name].all, process));
    }),
  ]);
  // Both parts are repeated, because an emptied Redis loses the schedule along with the jobs.
  async function recover(olderThanMs: number): Promise<void> {
    try {
      await ensureSchedule(schedule);
      await recoverWorkAcrossOrgs(services, olderThanMs);
    } catch (error) {
      log.warn({ err: error }, "waiting work could not be queued again");
    }
  }

  const beat = (): Promise<void> => services.queue.add({ name: "heartbeat" });
  await beat();
  await recover(0);
  const heartbeat = setInterval(beat, HEARTBEAT_MS);
  const recovery = setInterval(() => recover(RECOVERY_MS), RECOVERY_MS);

  return {
    async takesJobs() {
      if (!workers.every((worker) => worker.isRunning()) || stopping.signal.aborted) return false;
      return withinDeadline(QUEUE_PATIENCE_MS, () => schedule.getJobSchedulers()).then(
        () => true,
        () => false,
      );
    },
    async stop() {
      clearInterval(heartbeat);
      clearInterval(recovery);
      clearInterval(sending);
      stopping.abort();
      await sender.stop();
      await Promise.all([schedule, ...workers].map((part) => part.close()));
    },
  };
}

/** On PostgreSQL, BullMQ never repeats a first connection that failed, so each try needs a new queue or worker. */
async function openWhenReachable<Part extends BullQueue | BullWorker>(
  { log }: OpenServices,
  open: () => Part,
): Promise<Part> {
  for (;;) {
    const part = open();
    try {
      await part.waitUntilReady();
      return part;
    } catch (error) {
      log.warn({ err: error }, "the queue could not be opened; trying again");
      await part.close().catch(() => undefined);
      await sleep(RECONNECT_MS);
    }
  }
}

async function ensureSchedule(queue: BullQueue): Promise<void> {
  const isScheduled = async (): Promise<boolean> => (await queue.getJobSchedulers()).length > 0;
  if (await isScheduled()) return;
  const tick: Job = { name: "tick" };
  const template = { name: tick.name, data: tick, opts: { removeOnComplete: true, removeOnFail: true } };
  try {
    await queue.upsertJobScheduler("sweeps", { pattern: SWEEP_CRON, tz: "UTC" }, template);
  } catch (error) {
    // On PostgreSQL, BullMQ refuses all but the first of the workers that get here together.
    if (!(await isScheduled())) throw error;
  }
}
