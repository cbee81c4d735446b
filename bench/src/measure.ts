import { setTimeout as sleep } from "node:timers/promises";

export async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export function medianOf(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1);
  return middle.reduce((sum, value) => sum + value, 0) / middle.length;
}

/**
 * The median of each contender. They take turns, so that a machine whose speed drifts treats them alike, and the
 * first `warmUps` rounds don't count.
 */
export async function inTurns<Name extends string>(
  { warmUps, rounds }: { warmUps: number; rounds: number },
  contenders: Record<Name, (round: number) => Promise<number>>,
): Promise<Record<Name, number>> {
  const names = Object.keys(contenders) as Name[];
  const results: [Name, number][] = [];
  for (let round = 0; round < warmUps + rounds; round++) {
    for (const name of names) {
      const result = await contenders[name](round);
      if (round >= warmUps) results.push([name, result]);
    }
  }
  const of = (name: Name): number[] => results.filter(([other]) => other === name).map(([, result]) => result);
  return Object.fromEntries(names.map((name) => [name, medianOf(of(name))])) as Record<Name, number>;
}

export async function sideBySide<Item>(
  lanes: number,
  items: Iterable<Item>,
  work: (item: Item) => Promise<unknown>,
): Promise<void> {
  const rest = Iterator.from(items);
  const lane = async (): Promise<void> => {
    for (let next = rest.next(); !next.done; next = rest.next()) await work(next.value);
  };
  await Promise.all(Array.from({ length: lanes }, lane));
}

export async function until(what: string, holds: () => Promise<boolean>, everyMs = 100): Promise<void> {
  const deadline = Date.now() + 1_200_000;
  while (!(await holds())) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting until ${what}.`);
    await sleep(everyMs);
  }
}

export function requireCount(what: string, found: number, expected: number): void {
  if (found !== expected) throw new Error(`Expected ${expected} ${what}, and found ${found}.`);
}

export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

/** A workload's size at this scale, in whole batches of 100. */
export const sized = (count: number, scale: number): number => Math.ceil((count * scale) / 100) * 100;

export const say = (line: string): void => console.error(`bench: ${line}`);
