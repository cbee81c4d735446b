import type { LeftOut } from "../../wording/formats.ts";
import { type Phrase, phrase } from "../../wording/phrase.ts";
import { UnreadableFileError } from "../decode-text.ts";
import type { FileRecord } from "../layout.ts";
import type { FileFormat } from "./format.ts";

/** Of files that can't be streamed, because they are one document or a run's parts lie anywhere in them. */
export const MAX_HELD_BYTES = 128 * 2 ** 20;

/** A server's terms for files that are read whole, since it has other requests to answer meanwhile. */
export type WholeReads = {
  maxHeldBytes: number;
  maxUnpackedWorkbookBytes: number;
  maxUnpackedLogBytes: number;
  /** Passes the bytes on when they may be read. */
  admit(bytes: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array>;
};

export type TranslationOptions = {
  /** They outrank the names that are guessed from a trace, a task or a provider. */
  agent?: string;
  version?: string;
  /** Who gave the scores that a tool received through its API. */
  source?: "person" | "model";
  annotator?: string;
  /** What the scores become labels of. Without an evaluator, each is of the one with its name. */
  evaluator?: string;
  measure?: string;
  /** The one score or scorer to read, where a file has several. */
  score?: string;
  /** The least score that passes, for a scorer that gives numbers. */
  passAt?: number;
  /** One of promptfoo's pairs of a provider and a prompt. */
  column?: string;
  /** How many files will be read. A trace's parts may lie in several, so its record comes with the last. */
  fileCount?: number;
  /** Formats whose readers lie above this package. */
  formats?: readonly FileFormat[];
  wholeReads?: WholeReads;
};

type Joiner = { finish(): Iterable<FileRecord> | AsyncIterable<FileRecord> };

/** What the user chose for reading other tools' files, and what was found in them. */
export class Translation {
  readonly options: TranslationOptions;
  /** The names of those that were recognised. */
  readonly formats: Set<string> = new Set();
  readonly #notes = new Map<LeftOut, number>();
  readonly #joiners = new Map<unknown, Joiner>();
  #filesRead = 0;
  #heldBytes = 0;

  constructor(options: TranslationOptions = {}) {
    this.options = options;
  }

  /** Counts a record that is left out, or read for less than its owner may think. */
  note(what: LeftOut): void {
    this.#notes.set(what, (this.#notes.get(what) ?? 0) + 1);
  }

  hasNoted(what: LeftOut): boolean {
    return this.#notes.has(what);
  }

  describeNotes(): Phrase[] {
    return [...this.#notes].map(([what, count]) => phrase("format.note", { what, count }));
  }

  /** Passes on bytes whose content will stay in memory, up to the limit. */
  hold(bytes: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
    const { wholeReads } = this.options;
    const counted = this.#countHeld(bytes, wholeReads?.maxHeldBytes ?? MAX_HELD_BYTES);
    return wholeReads?.admit(counted) ?? counted;
  }

  async *#countHeld(bytes: AsyncIterable<Uint8Array>, most: number): AsyncGenerator<Uint8Array> {
    for await (const chunk of bytes) {
      this.#heldBytes += chunk.length;
      if (this.#heldBytes > most) throw new UnreadableFileError(phrase("format.too_large", { mib: most / 2 ** 20 }));
      yield chunk;
    }
  }

  /** The one joiner of this class for all the files. */
  joiner<J extends Joiner>(Kind: new (translation: Translation) => J): J {
    if (!this.#joiners.has(Kind)) this.#joiners.set(Kind, new Kind(this));
    return this.#joiners.get(Kind) as J;
  }

  /** After the last file, gives the records that were being joined. */
  async *endFile(): AsyncGenerator<FileRecord> {
    if (++this.#filesRead >= (this.options.fileCount ?? 1)) {
      for (const joiner of this.#joiners.values()) yield* joiner.finish();
      this.#joiners.clear();
    }
    if (this.#joiners.size === 0) this.#heldBytes = 0;
  }
}
