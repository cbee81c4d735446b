import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { exportLineSchema } from "@crivo/core/evidence/audit-export";
import type { Client } from "../client/client.ts";
import { CliError } from "../terminal/cli-error.ts";
import { parseLine } from "./read-lines.ts";

/** Longer than an export's last line. */
const TAIL_BYTES = 1024;

/** The file appears only once it is whole, so a broken transfer never replaces an earlier export. */
export async function downloadExport(client: Client, file: string | undefined): Promise<{ entries: number }> {
  let entries = 0;
  async function* untilEnd(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    let tail = Buffer.alloc(0);
    for await (const chunk of chunks) {
      tail = Buffer.concat([tail, chunk]).subarray(-TAIL_BYTES);
      yield chunk;
    }
    const last = exportLineSchema.safeParse(parseLine(tail.toString().trimEnd().split("\n").at(-1) ?? "")).data;
    if (last?.type !== "end")
      throw new CliError("unexpected_reply", "The export broke off before its last line. Export it again.");
    entries = last.entries;
  }

  const body = await client.download("audit/export");
  if (!file) {
    await pipeline(body, untilEnd, process.stdout, { end: false });
    return { entries };
  }
  const partial = `${file}.${process.pid}.partial`;
  try {
    await pipeline(body, untilEnd, createWriteStream(partial));
    await rename(partial, file);
    return { entries };
  } catch (error) {
    await rm(partial, { force: true });
    if (!(error instanceof Error && "syscall" in error && "code" in error)) throw error;
    throw new CliError("bad_usage", `${file} can't be written (${error.code}).`);
  }
}
