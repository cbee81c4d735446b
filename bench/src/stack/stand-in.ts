import { once } from "node:events";
import { join } from "node:path";
import { startChild } from "../../../apps/cli/src/machine/child.ts";
import { send } from "./http.ts";
import type { Report } from "./stand-in-process.ts";

export type StandIn = AsyncDisposable & {
  url: string;
  /** What it has been asked since the last report. */
  report(): Promise<Report>;
};

export async function startStandIn(delayMs: number): Promise<StandIn> {
  const child = startChild(process.execPath, [join(import.meta.dirname, "stand-in-process.ts"), String(delayMs)], {
    stdio: ["ignore", 2, 2, "ipc"],
    orphanSignal: "KILL",
  });
  const [port] = await once(child.process, "message");
  const url = `http://127.0.0.1:${port}`;
  return {
    url,
    report: async () => JSON.parse(await send(`${url}/report`, {})),
    [Symbol.asyncDispose]: () => child.stop("SIGKILL", 0),
  };
}
