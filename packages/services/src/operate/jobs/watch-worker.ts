import { readWorkerHealth, reportStall, STALLED_AFTER_MS } from "#pipeline/sweeps/heartbeat";
import type { Services } from "#platform/use-cases/context";
import { createSender } from "#platform/webhooks/create-sender";

const WATCH_MS = 5000;

/** A dead worker can't report itself, so each web process watches it, and sends the webhooks while it is stalled. */
export function watchWorker(services: Services, everyMs: number = WATCH_MS): { stop(): Promise<void> } {
  const sender = createSender(services);
  // When a whole install starts, the last heartbeat is old although the worker is healthy.
  const patientUntil = services.now().getTime() + STALLED_AFTER_MS;

  async function look(): Promise<void> {
    if (!(await readWorkerHealth(services.db)).stalled) return;
    if (services.now().getTime() >= patientUntil) await reportStall(services);
    await sender.sendDue();
  }
  const timer = setInterval(() => {
    look().catch((error: unknown) => services.log.warn({ err: error }, "the worker's heartbeat could not be read"));
  }, everyMs).unref();

  return {
    stop() {
      clearInterval(timer);
      return sender.stop();
    },
  };
}
