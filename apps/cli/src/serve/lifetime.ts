/** Owns whatever a server has started, and stops it in reverse order, once. */
export type Lifetime = {
  /** Aborts on a failure, or when the caller gives up on the start. */
  signal: AbortSignal;
  onStop(cleanup: () => void | Promise<void>): void;
  fail(error: Error): void;
};

export type Running = {
  stop(): Promise<void>;
  /** Settles once everything has stopped, and rejects when a failure was the reason. */
  stopped: Promise<void>;
};

export async function startWithLifetime<Started>(
  cancel: AbortSignal | undefined,
  start: (lifetime: Lifetime) => Promise<Started>,
): Promise<Started & Running> {
  const cleanups: (() => void | Promise<void>)[] = [];
  const failure = new AbortController();
  const ending = Promise.withResolvers<void>();
  const cleanUp = async (): Promise<void> => {
    for (const cleanup of cleanups.toReversed()) await cleanup();
  };

  let started: Started;
  try {
    started = await start({
      signal: AbortSignal.any(cancel ? [failure.signal, cancel] : [failure.signal]),
      onStop: (cleanup) => cleanups.push(cleanup),
      fail(error) {
        failure.abort(error);
        ending.resolve();
      },
    });
  } catch (error) {
    await cleanUp();
    throw failure.signal.reason ?? error;
  }

  const cleanedUp = ending.promise.then(cleanUp);
  const stopped = cleanedUp.then(() => failure.signal.throwIfAborted());
  // The caller may look at `stopped` late, or never.
  stopped.catch(() => {});
  return {
    ...started,
    stopped,
    stop() {
      ending.resolve();
      return cleanedUp;
    },
  };
}
