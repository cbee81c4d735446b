import { setTimeout as sleep } from "node:timers/promises";
import { analysisSchema } from "@crivo/core/experiments/analyze";
import { releaseVerdictSchema } from "@crivo/core/experiments/criterion";
import { pairwiseReportSchema } from "@crivo/core/pairwise/report";
import { z } from "zod";
import type { Client } from "../client/client.ts";
import { describeProgress, experimentSchema, getExperiment, pathOf } from "../client/experiment.ts";
import type { WaitOptions } from "../client/wait.ts";
import { deliver, type FormatOptions } from "../report/deliver.ts";
import { describeComparison } from "../report/describe-comparison.ts";
import { CliError } from "../terminal/cli-error.ts";
import { createProgress } from "../terminal/progress.ts";

const POLL_MS = 1000;

const resultSchema = experimentSchema.extend({
  verdict: releaseVerdictSchema.nullable(),
  analysis: analysisSchema.loose(),
  pairwise: z.array(pairwiseReportSchema.loose()),
});

/** Gives the result as `compare` does, with the plan under `experiment`. */
export async function showExperiment(client: Client, id: string, options: WaitOptions & FormatOptions): Promise<void> {
  if (options.wait) await waitUntilSettled(client, id, options.timeout);
  const result = await client.get(`${pathOf(id)}/result`, resultSchema);
  const { analysis, verdict, pairwise, ...experiment } = result;
  const { baseline, candidate, charter, status } = experiment;
  const warnings = [...(status === "done" ? [] : [describeProgress(experiment)]), ...analysis.warnings];
  const shown = { ...analysis, verdict: verdict ?? undefined, warnings, wording: undefined, pairwise, experiment };
  await deliver(shown, describeComparison(shown, { baseline, candidate, decision: charter?.decision }), options);
}

export async function waitUntilSettled(client: Client, id: string, timeoutSeconds: number): Promise<void> {
  const deadline = Date.now() + timeoutSeconds * 1000;
  const report = createProgress();
  for (;;) {
    const experiment = await getExperiment(client, id);
    if (["done", "cancelled"].includes(experiment.status)) return;
    const state = describeProgress(experiment);
    if (Date.now() >= deadline) throw new CliError("timeout", `Gave up after ${timeoutSeconds} s. ${state}`);
    report(state);
    await sleep(POLL_MS);
  }
}
