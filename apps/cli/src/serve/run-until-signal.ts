import type { Running } from "./lifetime.ts";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Starts something and stops it cleanly on a signal, also one that arrives during the start. */
export async function runUntilSignal(start: (signal: AbortSignal) => Promise<Running>): Promise<void> {
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  for (const name of STOP_SIGNALS) process.on(name, interrupt);
  try {
    const running = await start(interruption.signal);
    if (interruption.signal.aborted) await running.stop();
    interruption.signal.addEventListener("abort", () => void running.stop());
    await running.stopped;
  } catch (error) {
    if (!interruption.signal.aborted) throw error;
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, interrupt);
  }
}
