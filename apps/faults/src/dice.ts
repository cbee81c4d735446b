import { hash } from "node:crypto";

/** Seeded choices. Each part of the suite has its own, so that timing in one never shifts the choices of another. */
export class Dice {
  readonly #seed: string;
  #rolls = 0;

  constructor(seed: string) {
    this.#seed = seed;
  }

  between(low: number, high: number): number {
    const share = hash("sha256", `${this.#seed}:${this.#rolls++}`, "buffer").readUInt32BE() / 2 ** 32;
    return low + Math.floor(share * (high - low + 1));
  }

  oneIn(times: number): boolean {
    return this.between(1, times) === 1;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)] as Item;
  }

  shuffle<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.between(0, left.length - 1), 1));
  }
}
