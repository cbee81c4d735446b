type Work = () => Promise<void>;
type Lane = { running: Set<string>; waiting: Map<string, Work> };

/** `key` is the same for equal jobs. `work` must not reject. */
export type TakeTurn = (orgId: string, key: string, work: Work) => Promise<void>;

/**
 * Keeps one organization from filling a queue's places in a worker. A job past its share, or equal to one that is
 * running, gives its place back at once and waits in memory, where equal jobs merge. It then runs in the place of the
 * organization's next job to end. Like any job it may be lost, here by a stop, and is then recovered.
 */
export function sharePlaces(share: number, stopping: AbortSignal): TakeTurn {
  const lanes = new Map<string, Lane>();

  return async (orgId, key, work) => {
    const lane: Lane = lanes.get(orgId) ?? { running: new Set(), waiting: new Map() };
    lanes.set(orgId, lane);
    const { running, waiting } = lane;
    waiting.set(key, work);

    while (running.size < share && !stopping.aborted) {
      const next = waiting.entries().find(([other]) => !running.has(other));
      if (!next) break;
      const [nextKey, nextWork] = next;
      waiting.delete(nextKey);
      running.add(nextKey);
      await nextWork();
      running.delete(nextKey);
    }
    if (running.size === 0) lanes.delete(orgId);
  };
}
