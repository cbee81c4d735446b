import { randomUUID } from "node:crypto";
import { requireCount, sideBySide, times } from "../measure.ts";
import type { Install } from "../stack/install.ts";
import { Prose } from "./prose.ts";

export const BATCH = 100;
export const SENDERS = 4;
export const AGENTS = 10;
export const BYTES = 4096;

export type Execution = Record<"id" | "agent" | "version" | "environment" | "outcome" | "input" | "output", string>;

const prose = new Prose(1);

export const agentName = (number: number): string => `agent-${number % AGENTS}`;

export function shortExecution(agent: string): Execution {
  const said = { input: "Where is my order?", output: "It left today." };
  return { id: randomUUID(), agent, version: "v1", environment: "staging", outcome: "success", ...said };
}

/** A question, two tool calls and an answer, in 4,096 bytes of JSON. */
export function wholeExecution(agent: string): Execution {
  const toolCall = (name: string): object => ({ name, arguments: { query: prose.take(60) }, result: prose.take(700) });
  const execution = {
    ...shortExecution(agent),
    input: prose.take(600),
    output: "",
    tool_calls: [toolCall("find_order"), toolCall("read_policy")],
    usage: { input_tokens: 900, output_tokens: 350 },
    latency_ms: 2400,
    metadata: { channel: "chat" },
  };
  return { ...execution, output: prose.take(BYTES - JSON.stringify(execution).length) };
}

/** Each batch comes from one agent. */
export function batchesOf(count: number, make: (agent: string) => Execution): Execution[][] {
  return times(count / BATCH, (batch) => times(BATCH, () => make(agentName(batch))));
}

export const toBody = (executions: Execution[]): Buffer => Buffer.from(JSON.stringify({ executions }));

export async function postBatches(install: Install, bodies: Iterable<Buffer>): Promise<void> {
  await sideBySide(SENDERS, bodies, async (body) => {
    const { accepted } = await install.api<{ accepted: number }>("executions", body);
    requireCount("executions accepted", accepted, BATCH);
  });
}
