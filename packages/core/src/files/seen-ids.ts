import { hash } from "node:crypto";

export type Place = { fileIndex: number; line: number };

// A slot's 32-bit words: three of the id's hash, two of the content's digest, the file and the line.
const [CONTENT, FILE, LINE, SLOT_WORDS] = [3, 5, 6, 7];

/**
 * Remembers each id with its content's digest and its place, in 28 bytes. A `Map` of strings would take ten times as
 * much, and this is the only thing that grows with the size of an import.
 */
export class SeenIds {
  #slots = new Uint32Array(1024 * SLOT_WORDS);
  #count = 0;

  /** Notes a new id, or tells how a known one first appeared. Lines count from 1. */
  add(id: string, digest: string, { fileIndex, line }: Place): (Place & { isSame: boolean }) | undefined {
    const entry = [...toWords(hash("sha256", id), 3), ...toWords(digest, 2), fileIndex, line];
    const start = this.#find(entry);
    const known = this.#slots.subarray(start, start + SLOT_WORDS);
    if (known[LINE]) {
      const isSame = known[CONTENT] === entry[CONTENT] && known[CONTENT + 1] === entry[CONTENT + 1];
      return { fileIndex: known[FILE] ?? 0, line: known[LINE], isSame };
    }
    known.set(entry);
    if (++this.#count * SLOT_WORDS > this.#slots.length * 0.75) this.#grow();
    return undefined;
  }

  /** Where the entry's id is, or the free slot where it belongs. */
  #find(entry: ArrayLike<number>): number {
    const slots = this.#slots;
    let start = ((entry[0] ?? 0) * SLOT_WORDS) % slots.length;
    const holdsId = (): boolean =>
      slots[start] === entry[0] && slots[start + 1] === entry[1] && slots[start + 2] === entry[2];
    while (slots[start + LINE] && !holdsId()) start = (start + SLOT_WORDS) % slots.length;
    return start;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Uint32Array(old.length * 2);
    for (let start = 0; start < old.length; start += SLOT_WORDS) {
      const entry = old.subarray(start, start + SLOT_WORDS);
      if (entry[LINE]) this.#slots.set(entry, this.#find(entry));
    }
  }
}

function toWords(hex: string, count: number): number[] {
  return Array.from({ length: count }, (_, word) => Number.parseInt(hex.slice(word * 8, word * 8 + 8), 16));
}
