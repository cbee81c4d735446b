import { z } from "zod";
import type { Client } from "../client/client.ts";
import { pathOf } from "../client/experiment.ts";
import { waitUntilSettled } from "../experiments/show-experiment.ts";
import { listPending } from "../run/run-experiment.ts";
import { INVENTED_CITATION } from "./governance.ts";
import { AGENT, answerCase, FORESEEN_TOPICS, type Version, versionSchema } from "./sample-executions.ts";
import { JUDGING_TIMEOUT_MS } from "./story.ts";

export const DATASET = "research-questions";

const resultSchema = z.object({
  verdict: z.string(),
  analysis: z.object({ criteria: z.array(z.object({ message: z.string() })) }),
});

/** It holds only what the team thought of, so every version passes it until the incident joins it. */
export async function createDataset(client: Client): Promise<void> {
  await client.post("datasets", { name: DATASET, owner: "Research team" }, z.object({}));
  const cases = FORESEEN_TOPICS.map(({ name, slice, questions }) => ({
    id: name.toLowerCase().replace(/\W+/g, "-"),
    user_goal: questions[0],
    slices: [slice],
  }));
  const body = { cases, split: "regression", note: "Sample cases" };
  await client.post(`datasets/${DATASET}/versions`, body, z.object({}));
}

/** Runs both versions on the dataset's latest version, and says what the release gate found. */
export async function runExperiment(client: Client, candidate: Version, baseline: Version): Promise<string> {
  const plan = {
    name: `Can ${candidate} replace ${baseline}?`,
    agent: AGENT,
    baseline,
    candidate,
    dataset: DATASET,
    evaluators: ["groundedness"],
    release_gate: { safety: { [INVENTED_CITATION]: 0 }, regressions: { max_failed_cases: 0 } },
  };
  const { id } = await client.post("experiments", plan, z.object({ id: z.string() }));
  const runs = (await listPending(client, id)).map(({ task, ...planned }) => ({
    ...answerCase(versionSchema.parse(planned.version), task.user_goal),
    ...planned,
  }));
  await client.post(`${pathOf(id)}/runs`, { runs }, z.object({}));
  await waitUntilSettled(client, id, JUDGING_TIMEOUT_MS / 1000);

  const { verdict, analysis } = await client.get(`${pathOf(id)}/result`, resultSchema);
  return `Experiment against ${baseline}: ${verdict}. ${analysis.criteria.map(({ message }) => message).join(" ")}`;
}
