export class DeadlineError extends Error {}

/**
 * Rejects with a `DeadlineError` when time is up, whatever `work` is waiting for. `work` is not cancelled by that:
 * it must check the signal before it commits anything.
 */
export async function withinDeadline<T>(ms: number, work: (deadline: AbortSignal) => Promise<T>): Promise<T> {
  const deadline = new AbortController();
  const { promise: expired, reject } = Promise.withResolvers<never>();
  const timer = setTimeout(() => {
    deadline.abort(new DeadlineError(`${ms / 1000} seconds passed`));
    reject(deadline.signal.reason);
  }, ms);
  try {
    return await Promise.race([work(deadline.signal), expired]);
  } finally {
    clearTimeout(timer);
  }
}
