import { setImmediate as yieldToOthers } from "node:timers/promises";

const TURN_MS = 20;

/** Like `map`, but timers and sockets get their turn, so a long one lets no lease lapse. */
export async function mapInTurns<Item, Result>(
  items: Iterable<Item>,
  transform: (item: Item, position: number) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  let turnEnds = performance.now() + TURN_MS;
  for (const item of items) {
    results.push(transform(item, results.length));
    if (performance.now() < turnEnds) continue;
    await yieldToOthers();
    turnEnds = performance.now() + TURN_MS;
  }
  return results;
}
