import type { Services } from "#platform/use-cases/context";
import { withLease } from "#platform/use-cases/lease";
import { ProviderDispatcher, type Timers } from "./provider-dispatcher.ts";
import { providerWork } from "./provider-work.ts";
import { msUntilNextTrial, withTrials } from "./trial-work.ts";
import { msUntilNextDue, providerQueue } from "./waiting-evaluations.ts";

const ASK_AGAIN_MS = 2000;

const TIMERS: Timers = {
  now: () => Date.now(),
  after(ms, run) {
    const timer = setTimeout(run, ms);
    return () => clearTimeout(timer);
  },
};

/**
 * Judges all that is queued for a provider. One worker at a time holds a provider, which is what keeps its limits
 * across workers; different providers are judged side by side.
 */
export async function judgeQueued(services: Services, providerId: string, stopping: AbortSignal): Promise<void> {
  const dispatcher = new ProviderDispatcher(
    withTrials(services, providerId, providerWork(services, providerId)),
    TIMERS,
  );
  const drained = await withLease(services, `provider:${providerId}`, stopping, (stop) => dispatcher.drain(stop));
  // The worker's recovery, twice a minute, finds the work again once the day or the budget has changed.
  if (drained?.isAtBudget) return;
  // Looked for after the release, so that work whose own job found the lease taken is not left waiting.
  const dueInMs = Math.min(
    (await msUntilNextDue(services, providerQueue(providerId))) ?? Infinity,
    (await msUntilNextTrial(services, providerId)) ?? Infinity,
  );
  if (dueInMs === Infinity) return;
  const delayMs = drained ? dueInMs : Math.max(dueInMs, ASK_AGAIN_MS);
  await services.queue.add({ name: "judge", provider_id: providerId }, delayMs);
}
