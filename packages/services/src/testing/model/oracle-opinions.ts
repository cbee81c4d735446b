import type { Grade, Scale } from "./events.ts";
import type { Subject } from "./oracle-subjects.ts";

type Said = { grade: Grade; scale: Scale };

/** `resolvedOn` is the run, or the conversation as it stood, when a person resolved the alert on this opinion. */
export type Opinion = Said & { resolvedOn?: Subject };

/** The last that users have said of each run or conversation. */
export class Opinions {
  readonly #last = new Map<string, Opinion>();

  /** False if it only repeats the last. */
  note(about: string, said: Said): boolean {
    const before = this.#last.get(about);
    if (before?.grade === said.grade && before.scale === said.scale) return false;
    this.#last.set(about, { ...said });
    return true;
  }

  on({ sampledBy }: Subject): Opinion | undefined {
    return this.#last.get(sampledBy);
  }
}
