import type { Label, LabelCounts } from "./api-types.ts";
import { readReply, type Transport } from "./transport.ts";

const REQUEST_TIMEOUT_MS = 60_000;

export async function addLabels(transport: Transport, labels: Label[]): Promise<LabelCounts> {
  const body = JSON.stringify({ labels });
  return readReply<LabelCounts>(
    await transport.send({ method: "POST", path: "labels", body, timeoutMs: REQUEST_TIMEOUT_MS }),
    ({ accepted, duplicates }) =>
      typeof accepted === "number" && typeof duplicates === "number" && accepted + duplicates === labels.length,
  );
}
