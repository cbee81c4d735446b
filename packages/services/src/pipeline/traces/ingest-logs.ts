import type { Contents } from "@crivo/core/attachments/detach";
import type { Masker } from "@crivo/core/privacy/create-masker";
import { detachFiles } from "@crivo/traces/detach-files";
import type { LogRecord } from "@crivo/traces/log-record";
import { maskLogs } from "@crivo/traces/mask-spans";
import { decodeLogs } from "@crivo/traces/otlp/decode-logs";
import type { Decoded, Encoding } from "@crivo/traces/otlp/read-request";
import { writeLogPart } from "@crivo/traces/part";
import { authorize } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { loadMasker } from "#records/privacy/masking-rules";
import type { SenderCounts } from "#records/traces/sender-counts";
import { countArrivals } from "./count-arrivals.ts";
import { decodeOrRefuse, type Receipt } from "./receipt.ts";
import { addPart, noParts, type PartFacts, type Parts, storeParts } from "./store-parts.ts";

/** Only spans say whose run a trace is, so a key's agent limits are enforced on its records at assembly. */
const NO_FACTS: PartFacts = { has_entry: false, is_run: false, agents: [], versions: [] };

/** Stores the GenAI content of an OTLP export of logs as parts of its traces. The answer comes once it is committed. */
export async function ingestLogs(ctx: Context, body: Uint8Array, encoding: Encoding): Promise<Receipt> {
  authorize(ctx.actor, "executions:write");
  const mask = await loadMasker(ctx.db, ctx.orgId);
  const decode = (): Decoded<LogRecord> => decodeLogs(body, encoding);
  const { parts, counts, ...receipt } = toParts(ctx, decodeOrRefuse(decode), mask);
  await storeParts(ctx, parts, counts);
  ctx.metrics.logRecords.inc(receipt.taken);
  return receipt;
}

function toParts(
  ctx: Context,
  { traces, dropped }: Decoded<LogRecord>,
  mask: Masker | null,
): Receipt & { parts: Parts; counts: SenderCounts } {
  const parts = noParts();
  let taken = 0;
  for (const [trace_id, records] of traces) {
    const sent = writeLogPart(records);
    const files: Contents = new Map();
    const detached = detachFiles(records, files);
    const masked = mask ? maskLogs(mask, detached) : detached;
    addPart(parts, ctx.actor, {
      trace_id,
      ...NO_FACTS,
      sent,
      files,
      content: masked === records ? sent : writeLogPart(masked),
    });
    taken += records.length;
  }
  return { parts, taken, dropped, counts: countArrivals(ctx, "log_records", [...traces.values()], dropped) };
}
