import { setImmediate as breathe, setTimeout as sleep } from "node:timers/promises";
import type { WholeReads } from "@crivo/core/files/formats/translation";
import { phrase } from "@crivo/core/wording/phrase";
import { RateLimitError } from "#platform/errors";
import type { Upload } from "./upload.ts";

/** Lower than the command line's, since nothing else is answered while a document is parsed. */
export const UPLOAD_LIMITS = {
  maxHeldBytes: 32 * 2 ** 20,
  maxUnpackedWorkbookBytes: 8 * 2 ** 20,
  maxUnpackedLogBytes: 2 ** 30,
};
export const MAX_WAITING_UPLOADS = 4;
const MAX_REST_MS = 3000;
const RETRY_SECONDS = 5;

/** What is guarded is the process's memory and its one thread, so the line is the process's too. */
let lastTurn: Promise<unknown> = Promise.resolve();
const waitingByOrg = new Map<string, number>();

/**
 * Runs `read`, in which a file that must be held whole waits until no other is. A file that is streamed never waits.
 * The turn ends with `read`, which should therefore do no more than read.
 */
export async function readInTurn<T>(
  orgId: string,
  { signal }: Pick<Upload, "signal">,
  read: (wholeReads: WholeReads) => Promise<T>,
): Promise<T> {
  const ended = Promise.withResolvers<void>();
  let startedAt: number | undefined;

  async function awaitTurn(bytes: AsyncIterable<Uint8Array>): Promise<Uint8Array[]> {
    if ((waitingByOrg.get(orgId) ?? 0) >= MAX_WAITING_UPLOADS)
      throw new RateLimitError(phrase("too_many_requests.uploads", { most: MAX_WAITING_UPLOADS }), RETRY_SECONDS);
    countWaiting(orgId, 1);
    try {
      // All of it arrives first, so that a slow sender keeps nobody waiting.
      const chunks = await Array.fromAsync(bytes);
      const before = lastTurn;
      lastTurn = before.then(() => ended.promise);
      await before;
      signal.throwIfAborted();
      startedAt = performance.now();
      return chunks;
    } finally {
      countWaiting(orgId, -1);
    }
  }

  async function* admit(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    // A preview reads its file twice.
    for await (const chunk of startedAt === undefined ? await awaitTurn(bytes) : bytes) yield await breathe(chunk);
  }

  try {
    return await read({ ...UPLOAD_LIMITS, admit });
  } finally {
    // A request needs the thread once for each of its queries, and so would wait out a whole line of files.
    const restMs = startedAt === undefined ? 0 : Math.min(performance.now() - startedAt, MAX_REST_MS);
    void sleep(restMs).then(ended.resolve);
  }
}

function countWaiting(orgId: string, change: number): void {
  const count = (waitingByOrg.get(orgId) ?? 0) + change;
  if (count > 0) waitingByOrg.set(orgId, count);
  else waitingByOrg.delete(orgId);
}
