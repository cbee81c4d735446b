import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { type ScriptedReply, writeError, writeOpenAiReply } from "@crivo/judges/stand-in/stand-in-replies";
import { Dice } from "../dice.ts";
import type { Ledger, Sent } from "./ledger.ts";

export type Call = {
  execution: Sent;
  /** Whether the caller went away before the reply had ended. */
  isCut: boolean;
  answerSoundly(): void;
  answer(reply: ScriptedReply): void;
  response: ServerResponse;
};

export type Judge = {
  url: string;
  counts: { calls: number; verdicts: number };
  /** While set, it is offered each call, and takes it by returning true. */
  intercept: ((call: Call) => boolean) | null;
  close(): void;
};

export const verdictOf = (solved: unknown): string => JSON.stringify({ rationale: "As scripted.", scores: { solved } });

/** A stand-in for OpenAI's API that, unlike the other tests' one, can hold a call and see it cut. */
export async function startJudge(ledger: Ledger, seed: string): Promise<Judge> {
  const dice = new Dice(`${seed}:judge`);

  const server = createServer(async (request, response) => {
    const prompt = await text(request).catch(() => null);
    if (prompt === null) return;
    const execution = ledger.sent.get(prompt.match(/Answer to ([0-9a-f]{32})/)?.[1] ?? "");
    if (!execution) {
      ledger.complaints.push("The judge was asked about an execution that was never sent.");
      response.writeHead(400).end();
      return;
    }
    judge.counts.calls++;
    const call: Call = {
      execution,
      isCut: false,
      response,
      answer({ status = 200, headers, ...reply }) {
        const body = status === 200 ? writeOpenAiReply({ ...reply, model: "stand-in" }, "call") : writeError("Busy");
        response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
      },
      answerSoundly() {
        if (call.isCut) return;
        judge.counts.verdicts++;
        execution.judgedAt ??= ledger.tick();
        call.answer({ text: verdictOf(execution.score) });
      },
    };
    response.on("close", () => {
      call.isCut = !response.writableEnded;
    });
    if (judge.intercept?.(call)) return;
    await sleep(dice.between(20, 300));
    call.answerSoundly();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const judge: Judge = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    counts: { calls: 0, verdicts: 0 },
    intercept: null,
    close: () => server.close().closeAllConnections(),
  };
  return judge;
}
