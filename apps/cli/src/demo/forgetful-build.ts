import { countOf } from "@crivo/core/values/text";
import { z } from "zod";
import { listAll } from "../client/client.ts";
import { sweepAndAskGate } from "../gate/ask-gate.ts";
import { describeAnswer } from "../gate/describe-answer.ts";
import { AGENT, generateDialogues } from "./sample-executions.ts";
import { sendTraffic } from "./send-traffic.ts";
import { type Demo, JUDGING_TIMEOUT_MS, type Scene } from "./story.ts";

const VERSION = "v0";
const CONVERSATIONS = 30;

const blockedSchema = z.object({
  id: z.string(),
  unit: z.string(),
  conversation_id: z.string(),
  rationale: z.string().nullable(),
});

/** It only asks the gate, so the story goes on whatever a real judge makes of these conversations. */
export async function tryForgetfulBuild({ client }: Demo): Promise<Scene> {
  const traffic = await sendTraffic(client, generateDialogues(VERSION, CONVERSATIONS, new Date()));
  const question = { agent: AGENT, version: VERSION, to: "staging", promote: false };
  const answer = await sweepAndAskGate(client, question, JUDGING_TIMEOUT_MS);
  const blocked = await listAll(client, "evaluations", { version: VERSION, action: "block" }, blockedSchema);
  const { conversation: wholes = [], execution: turns = [] } = Object.groupBy(blocked, ({ unit }) => unit);
  const lines = [
    traffic,
    `Blocked: ${countOf(turns.length, "single turn")} and ${countOf(wholes.length, "whole conversation")}.`,
    ...wholes.slice(0, 1).map(({ conversation_id, rationale }) => `${conversation_id}: ${rationale}`),
    ...describeAnswer(answer, false),
  ];
  return { lines, goesOn: true };
}
