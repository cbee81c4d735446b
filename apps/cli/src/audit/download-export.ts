import { exportLineSchema } from "@crivo/core/evidence/audit-export";
import type { Client } from "../client/client.ts";
import { CliError } from "../terminal/cli-error.ts";
import { parseLine } from "./read-lines.ts";
import { saveWhole } from "./save-whole.ts";

/** Longer than an export's last line. */
const TAIL_BYTES = 1024;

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

  await saveWhole(untilEnd(await client.download("audit/export")), file);
  return { entries };
}
