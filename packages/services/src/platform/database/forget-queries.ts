import { Debug as clientDebug } from "@prisma/client/runtime/client";
import { Debug as adapterDebug } from "@prisma/driver-adapter-utils";

const HISTORY_LENGTH = 100;
const INTERVAL_MS = 250;

let isStarted = false;

/**
 * Prisma's client and its adapter each keep their last 100 debug messages, with debugging off too, and those hold every
 * query's parameters: hundreds of megabytes during ingest. No setting turns that off, so empty messages push them out.
 */
export function keepForgettingQueries(): void {
  if (isStarted) return;
  isStarted = true;
  const logs = [clientDebug("crivo:filler"), adapterDebug("crivo:filler")];
  setInterval(() => {
    for (const log of logs) for (let n = 0; n < HISTORY_LENGTH; n++) if (!log.enabled) log("");
  }, INTERVAL_MS).unref();
}
