import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { CliError } from "../terminal/cli-error.ts";

/** To standard output, or to a file that appears only once it is whole, so a broken transfer never replaces an earlier one. */
export async function saveWhole(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  file: string | undefined,
): Promise<void> {
  if (!file) return pipeline(chunks, process.stdout, { end: false });
  const partial = `${file}.${process.pid}.partial`;
  try {
    await pipeline(chunks, createWriteStream(partial));
    await rename(partial, file);
  } catch (error) {
    await rm(partial, { force: true });
    if (!(error instanceof Error && "syscall" in error && "code" in error)) throw error;
    throw new CliError("bad_usage", `${file} can't be written (${error.code}).`);
  }
}
