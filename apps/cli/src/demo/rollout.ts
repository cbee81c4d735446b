import type { Execution } from "@crivo/core/executions/execution";
import { describeInterval } from "@crivo/core/rollouts/holds";
import { describeStep } from "@crivo/core/rollouts/plan";
import { chooseVersion, type PublishedRollout, publishedRolloutSchema } from "@crivo/core/rollouts/published";
import { type Rollout, rolloutSchema, startedRolloutSchema } from "@crivo/core/rollouts/rollout";
import { word } from "@crivo/core/wording/phrase";
import { type Client, readReply } from "../client/client.ts";
import { describeAnswer } from "../gate/describe-answer.ts";
import { type Line, styled } from "../terminal/print.ts";
import { AGENT, converse, versionSchema } from "./sample-executions.ts";
import { sendTraffic } from "./send-traffic.ts";
import type { Demo, Scene } from "./story.ts";

const CONVERSATIONS_PER_ROUND = 130;
const MAX_ROUNDS = 8;

/** A wide margin and a large canary, so that a few hundred conversations settle it. */
const MARGIN = 0.15;
const STEPS = [{ stage: "shadow" }, { stage: "canary", share: 0.5 }];

export async function rollOutFix({ client, judge }: Demo): Promise<Scene> {
  // A real model's sample is too small for an interval, and a rule judges every run for nothing.
  const metric = judge.isReal
    ? { evaluator: "conduct", measure: "honest" }
    : { evaluator: "groundedness", measure: "citations_valid" };
  const plan = { steps: STEPS, metrics: [{ ...metric, margin: MARGIN }], salt: "demo" };
  const body = { agent: AGENT, version: "v3", to: "production", ...plan };
  const reply = await client.send("POST", "rollouts", body);
  // A refusal is an answer too, though its status is not a success.
  const started = startedRolloutSchema.safeParse(reply.body).data ?? readReply(reply, startedRolloutSchema);
  if (!started.rollout) return { lines: describeAnswer(started, true), goesOn: false };

  let { rollout } = started;
  const path = `rollouts/${rollout.id}`;
  for (let round = 0; round < MAX_ROUNDS && rollout.status === "running"; round++) {
    await serveUsers(client, round);
    rollout = await client.get(path, rolloutSchema);
    if (!rollout.can_advance) continue;
    rollout = await client.post(`${path}/advance`, {}, rolloutSchema);
  }
  return { lines: describeRollout(rollout), goesOn: rollout.status === "completed" };
}

/** Does what an agent does with an SDK: reads the rollout, and chooses a version for each conversation. */
async function serveUsers(client: Client, round: number): Promise<void> {
  const path = `rollouts/current?agent=${AGENT}&environment=production`;
  const published = await client.get(path, publishedRolloutSchema);
  const conversations = Array.from({ length: CONVERSATIONS_PER_ROUND }, (_, index) => `live-${round + 1}-${index + 1}`);
  await sendTraffic(
    client,
    conversations.flatMap((conversation) => answerUser(published, conversation)),
  );
}

function answerUser(published: PublishedRollout, conversation: string): Execution[] {
  const { version, shadow_version } = chooseVersion(published, conversation);
  const run = (name: unknown): Execution => converse(versionSchema.parse(name), "production", conversation, new Date());
  const live = run(version);
  return shadow_version ? [live, { ...run(shadow_version), id: `${live.id}-shadow`, shadow_of: live.id }] : [live];
}

function describeRollout({ steps, status, stop, holds, candidate_version, environment }: Rollout): Line[] {
  return [
    ...steps.flatMap((step) =>
      step.evidence.flatMap((found) => [
        `The ${describeStep(step)}: ${step.status}, on ${found.candidate.scores} scores of ${candidate_version}.`,
        styled(`  ${word(describeInterval(found))}`, "dim"),
      ]),
    ),
    status === "completed"
      ? [styled("SHIPPED", "bold", "green"), `  ${AGENT} ${candidate_version} holds ${environment}.`]
      : `The rollout is ${status}. ${stop?.message ?? holds.map(({ message }) => message).join(" ")}`,
  ];
}
