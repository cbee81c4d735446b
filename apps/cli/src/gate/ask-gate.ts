import { type GateAnswer, gateAnswerSchema } from "@crivo/core/gate/answer";
import { hasNothingToSweep, readAnswer, sweepAndAsk } from "@crivo/sdk/internal/gate";
import type { Reply } from "@crivo/sdk/internal/transport";
import { type Client, readReply, toError } from "../client/client.ts";
import { awaitSweep, type Sweep, startedSchema } from "../sweeps/sweep.ts";
import { createProgress } from "../terminal/progress.ts";

type GateQuestion = { agent: string; version: string; to: string; promote: boolean };

export async function askGate(client: Client, question: GateQuestion, sweep_id?: string): Promise<GateAnswer> {
  const { agent, version, to, promote } = question;
  const path = promote ? "promotions" : "gate/checks";
  const reply = await client.send("POST", path, { agent, version, to, sweep_id }, { timeoutMs: 30_000 });
  return readGateAnswer(reply, question);
}

export function readGateAnswer(reply: Reply, question: GateQuestion): GateAnswer {
  if (!gateAnswerSchema.safeParse(reply.body).success) throw toError(reply);
  // Not zod's copy: `--json` passes on the fields of a newer server.
  return readAnswer(reply, question, question.promote) as GateAnswer;
}

export function sweepAndAskGate(
  client: Client,
  question: GateQuestion,
  timeoutMs: number,
  ask: typeof askGate = askGate,
): Promise<GateAnswer> {
  const deadline = AbortSignal.timeout(timeoutMs);
  const report = createProgress(5000);
  async function sweep(): Promise<Sweep | undefined> {
    const { agent, version, to } = question;
    const reply = await client.send("POST", "sweeps", { agent, version, to });
    return hasNothingToSweep(reply) ? undefined : awaitSweep(client, readReply(reply, startedSchema).id, deadline);
  }
  const onPending = (): void => report("Waiting for pending evaluations...");
  return sweepAndAsk({ sweep, ask: (id) => ask(client, question, id), onPending }, Date.now() + timeoutMs);
}
