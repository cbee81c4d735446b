import { setTimeout as sleep } from "node:timers/promises";
import { Option } from "@commander-js/extra-typings";
import { CliError } from "../terminal/cli-error.ts";
import { wholeNumberFrom } from "../terminal/options.ts";
import { createProgress } from "../terminal/progress.ts";

export type WaitOptions = { wait?: boolean; timeout: number };

export function timeoutOption(): Option<"--timeout <seconds>", undefined, number, number> {
  return new Option("--timeout <seconds>", "how long --wait may take")
    .argParser(wholeNumberFrom(1, 86_400))
    .default(900)
    .implies({ wait: true });
}

/** Asks ever less often until the server's work is done. `look` gives its result, or else how far it has come. */
export async function awaitWork<Result extends object>(
  work: { kind: "Alignment" | "Backfill" | "Reread" | "Study"; id: string; timeoutSeconds: number },
  look: () => Promise<Result | string>,
): Promise<Result> {
  const deadline = Date.now() + work.timeoutSeconds * 1000;
  const report = createProgress(5000);
  for (let delayMs = 100; ; delayMs = Math.min(delayMs * 1.5, 2000)) {
    const state = await look();
    if (typeof state !== "string") return state;
    if (Date.now() > deadline) {
      throw new CliError(
        "timeout",
        `${work.kind} ${work.id} was not done in time (${state}). It goes on in the background.`,
      );
    }
    report(`Waiting for the ${work.kind.toLowerCase()} (${state})...`);
    await sleep(delayMs);
  }
}
