import type { Snapshot } from "./open-snapshot.ts";

/** A reader that takes nothing for this long loses its export, which frees the snapshot. */
export const IDLE_MS = 60_000;

/** Reads a chunk only when asked for one, and closes the snapshot however the download ends. */
export function toStream(
  chunks: AsyncIterator<string>,
  snapshot: Snapshot,
  idleMs: number,
): ReadableStream<Uint8Array> {
  let idle: NodeJS.Timeout | undefined;
  const end = (): Promise<void> => {
    clearTimeout(idle);
    return snapshot.close();
  };
  // The next read then fails, in the same way as any other.
  const awaitReader = (): void => {
    idle = setTimeout(end, idleMs).unref();
  };
  return new ReadableStream(
    {
      start: awaitReader,
      async pull(controller) {
        clearTimeout(idle);
        const next = await chunks.next().catch(async (error: unknown) => {
          await end();
          throw error;
        });
        if (next.done) return end().then(() => controller.close());
        controller.enqueue(Buffer.from(next.value));
        awaitReader();
      },
      cancel: end,
    },
    { highWaterMark: 0 },
  );
}
