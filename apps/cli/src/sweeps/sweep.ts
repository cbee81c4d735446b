import { setTimeout as sleep } from "node:timers/promises";
import { countOf } from "@crivo/core/values/text";
import { CrivoError } from "@crivo/sdk/internal/errors";
import { z } from "zod";
import type { Client } from "../client/client.ts";
import { CliError } from "../terminal/cli-error.ts";
import { createProgress } from "../terminal/progress.ts";

export const startedSchema = z.looseObject({ id: z.string().min(1) });
const sweepSchema = startedSchema.extend({
  status: z.string(),
  topped_up: z.number().nullish(),
  queued: z.number().nullish(),
  awaiting_scorers: z.number().nullish(),
  unjudged: z.number().nullish(),
  unjudged_cause: z.string().nullish(),
  providers_at_budget: z.array(z.string()).nullish(),
  error: z.string().nullish(),
});
export type Sweep = z.output<typeof sweepSchema>;

/** Resolves only for a sweep that is done. `deadline` aborts when the time to wait is up. */
export async function awaitSweep(client: Client, id: string, deadline: AbortSignal): Promise<Sweep> {
  const schema = sweepSchema.extend({ id: z.literal(id) });
  const report = createProgress(5000);
  let [state, advice] = ["", "Check that a worker runs and the judge answers"];
  try {
    for (let delayMs = 100; ; delayMs = Math.min(delayMs * 1.5, 2000)) {
      const sweep = await client.get(`sweeps/${encodeURIComponent(id)}`, schema, { retry: true, signal: deadline });
      if (sweep.status === "done") return sweep;
      if (sweep.status === "failed") {
        throw new CliError("sweep_failed", `Sweep ${id} failed: ${sweep.error ?? "the server gave no cause"}`);
      }
      const held = sweep.providers_at_budget?.map((name) => `; the daily budget of "${name}" is spent`).join("") ?? "";
      state = sweep.queued ? ` (${countOf(sweep.queued, "evaluation")} queued${held})` : "";
      if (sweep.awaiting_scorers && !sweep.queued) {
        state = ` (${countOf(sweep.awaiting_scorers, "evaluation")} for your scorer)`;
        advice = "Check that your scorer and a worker run";
      }
      report(`Waiting for the sweep${state}...`);
      await sleep(delayMs, undefined, { signal: deadline });
    }
  } catch (error) {
    if (error instanceof CrivoError || !deadline.aborted) throw error;
    throw new CliError("timeout", `Sweep ${id} was not done in time${state}. ${advice}, or raise --timeout.`);
  }
}

export function describeUnjudged({ unjudged, unjudged_cause }: Pick<Sweep, "unjudged" | "unjudged_cause">): string[] {
  if (!unjudged) return [];
  return [
    `Left without a score: ${countOf(unjudged, "evaluation")}. See \`crivo evaluations --help\`.`,
    ...(unjudged_cause ? [`The latest error: ${unjudged_cause}`] : []),
  ];
}
