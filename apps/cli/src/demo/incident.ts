import { countOf } from "@crivo/core/values/text";
import { z } from "zod";
import { type Client, listAll } from "../client/client.ts";
import { styled } from "../terminal/print.ts";
import { DATASET } from "./experiment.ts";
import { reviewByScript } from "./stand-in-judge.ts";
import type { Demo, Scene } from "./story.ts";

const QUEUE = "citations";

const alertSchema = z.object({ id: z.string(), policies: z.array(z.string()), breaches: z.int() });
const itemSchema = z.object({
  id: z.string(),
  runs: z.tuple([z.object({ output: z.string(), sources: z.array(z.unknown()) })]),
});

export async function createQueue(client: Client): Promise<void> {
  const body = { name: QUEUE, evaluator: "groundedness", spot_check: 0, random_share: 0 };
  await client.post("review-queues", body, z.object({}));
}

function listBlocks(client: Client): Promise<z.output<typeof alertSchema>[]> {
  return listAll(client, "alerts", { version: "v1", action: "block", status: "open" }, alertSchema);
}

export async function noticeIncident({ client }: Demo): Promise<Scene> {
  const blocks = await listBlocks(client);
  if (blocks.length === 0) return { lines: ["The judge found no invented citation in the sample."], goesOn: false };
  const lines = blocks.map(({ policies, breaches }) => [
    styled("ALERT", "bold", "red"),
    `  ${countOf(breaches, "sampled answer")} of v1 broke the policy ${policies.join(", ")}.`,
  ]);
  return { lines, goesOn: true };
}

/** Reviews until one failure is confirmed, and leaves the rest of the queue to the visitor. */
export async function reviewAndMakeCase({ client, person }: Demo): Promise<Scene> {
  for (;;) {
    const { item } = await person.post(`review-queues/${QUEUE}/claim`, {}, z.object({ item: itemSchema.nullable() }));
    if (!item) return { lines: ["The review confirmed none of the judge's findings."], goesOn: false };

    const { finding, scores, rationale } = reviewByScript(item.runs[0]);
    await person.post(`review-items/${item.id}/submit`, { values: scores, rationale }, z.object({}));
    if (scores.citations_valid) continue;

    const { case_id, split, version } = await client.post(
      "mining/cases",
      { dataset: DATASET, review_item_id: item.id },
      z.object({ case_id: z.string(), split: z.string(), version: z.int() }),
    );
    const lines = [
      `A scripted review confirms it: ${finding}`,
      `${case_id} is now a ${split} case, in version ${version} of the dataset ${DATASET}.`,
    ];
    return { lines, goesOn: true };
  }
}

export async function resolveIncident({ client }: Demo): Promise<Scene> {
  const body = { reason: "v3 checks its citations, and has replaced v1." };
  for (const { id } of await listBlocks(client)) {
    await client.post(`alerts/${id}/resolve`, body, z.object({}));
  }
  const incidents = await listAll(client, "mining/incidents", {}, z.object({ id: z.string(), has_case: z.boolean() }));
  const uncovered = incidents.filter(({ has_case }) => !has_case).length;
  return { lines: [`${countOf(incidents.length, "incident")} resolved; ${uncovered} without a case.`], goesOn: true };
}
