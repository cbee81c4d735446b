/**
 * Works through the items, `lanes` at a time. The first failure aborts the signal that the others hold, and is thrown
 * once they have ended, so that nothing is left running.
 */
export async function inLanes<Item>(
  items: Iterator<Item> | AsyncIterator<Item>,
  lanes: number,
  work: (item: Item, failed: AbortSignal) => Promise<void>,
): Promise<void> {
  const failure = new AbortController();
  const runLane = async (): Promise<void> => {
    for (let next = await items.next(); !next.done && !failure.signal.aborted; next = await items.next()) {
      await work(next.value, failure.signal);
    }
  };
  await Promise.all(Array.from({ length: lanes }, () => runLane().catch((error) => failure.abort(error))));
  failure.signal.throwIfAborted();
}
