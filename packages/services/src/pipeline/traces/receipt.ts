import { ExportTooLarge, UnreadableExport } from "@crivo/traces/otlp/errors";
import type { Drop } from "@crivo/traces/otlp/read-request";
import { serviceError } from "#platform/errors";

export type DropReason = Drop["reason"] | "agent_refused";

/** What became of an export's spans or log records: how many are stored, and each one that is not. */
export type Receipt = { taken: number; dropped: Drop<DropReason>[] };

export function decodeOrRefuse<Decoded>(decode: () => Decoded): Decoded {
  try {
    return decode();
  } catch (error) {
    if (error instanceof ExportTooLarge) throw serviceError("body_too_large.export", { cause: error.message });
    if (error instanceof UnreadableExport) throw serviceError("malformed_body.spans", { cause: error.message });
    throw error;
  }
}
