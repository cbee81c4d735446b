import type { Execution } from "@crivo/core/executions/execution";
import { sampleValue } from "@crivo/core/sampling/decide-sampling";
import { z } from "zod";
import { applyConfig } from "../apply/apply-config.ts";
import type { Client } from "../client/client.ts";
import { limitUnsupported } from "./governance.ts";
import { reviewByScript } from "./stand-in-judge.ts";

const LABELS = 30;

/** Stops taking the judge's word, and labels enough of these runs to pass their version without it. */
export async function moveToTruth(client: Client, runs: Execution[]): Promise<string[]> {
  const policy = limitUnsupported("truth");
  await applyConfig(client, { policies: [policy] }, {});
  const labels = runs
    .toSorted((a, b) => sampleValue("labels", a.id) - sampleValue("labels", b.id))
    .slice(0, LABELS)
    .map((run) => {
      const { scores, rationale } = reviewByScript(run);
      const { evaluator, measure } = policy;
      const source = { annotator: "The demo's script", selection: "random" };
      return { execution_id: run.id, evaluator, measure, value: scores[measure], rationale, ...source };
    });
  await client.post("labels", { labels }, z.object({}));
  return [
    `${policy.name} moves to basis: truth, which allows for the judge's mistakes and takes labels.`,
    `A script, standing in for a person, labels ${labels.length} runs drawn at random.`,
  ];
}
