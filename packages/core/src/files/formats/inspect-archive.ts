import { crc32, inflateRawSync, zstdDecompressSync } from "node:zlib";
import { type Entry, fromBufferPromise } from "yauzl";
import { phrase } from "../../wording/phrase.ts";
import { UnreadableFileError } from "../decode-text.ts";
import { parseDocument } from "./read-rows.ts";
import type { Row } from "./row.ts";
import type { WholeReads } from "./translation.ts";

export const MAX_SAMPLE_BYTES = 64 * 2 ** 20;
const MAX_UNPACKED_BYTES = 4 * 2 ** 30;

/** By the zip's number for the method. Inspect writes Zstandard, which zip libraries lack, and formerly wrote Deflate. */
const UNPACKERS: Record<number, (packed: Buffer, options: { maxOutputLength: number }) => Buffer> = {
  0: (packed) => packed,
  8: inflateRawSync,
  93: zstdDecompressSync,
};

/** `samples` unpacks one at a time, anew on each call. */
export type Log = { header: Row; samples(): AsyncIterable<Row> | Iterable<Row> };

/** An `.eval` file: a zip with a header and a member for each sample of each epoch. */
export async function openArchive(bytes: Buffer, wholeReads?: WholeReads): Promise<Log> {
  const zip = await orDamaged(() => fromBufferPromise(bytes, { lazyEntries: true }));
  // A sample that was run again is written again under its name, and the last counts.
  const entries = new Map<string, Entry>();
  await orDamaged(async () => {
    for await (const entry of zip.eachEntry()) entries.set(entry.fileName, entry);
  });
  const samples = [...entries.values()].filter(({ fileName }) => /^samples\/.*\.json$/s.test(fileName));
  // A log that is still being written has only its start.
  const header = entries.get("header.json") ?? entries.get("_journal/start.json");
  if (!header) throw new UnreadableFileError(phrase("format.damaged", { cause: "it has no header.json" }));
  const sizes = [header, ...samples].map(({ uncompressedSize }) => uncompressedSize);
  const { maxHeldBytes: each = MAX_SAMPLE_BYTES, maxUnpackedLogBytes: all = MAX_UNPACKED_BYTES } = wholeReads ?? {};
  if (sizes.some((size) => size > each) || sizes.reduce((a, b) => a + b) > all) {
    const limits = { mib: each / 2 ** 20, gib: all / 2 ** 30 };
    throw new UnreadableFileError(phrase("format.unpacks_too_large", limits));
  }

  async function read(entry: Entry): Promise<Row> {
    const text = await orDamaged(async () => {
      const { fileDataStart: start } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
      const packed = bytes.subarray(start, start + entry.compressedSize);
      const unpacked = UNPACKERS[entry.compressionMethod]?.(packed, { maxOutputLength: entry.uncompressedSize || 1 });
      if (!unpacked || crc32(unpacked) !== entry.crc32) throw new Error(`${entry.fileName} can't be unpacked`);
      return unpacked.toString();
    });
    return parseDocument(text);
  }
  return {
    header: await read(header),
    async *samples() {
      for (const entry of samples) yield await read(entry);
    },
  };
}

async function orDamaged<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw new UnreadableFileError(phrase("format.damaged", { cause: (error as Error).message.slice(0, 200) }));
  }
}
