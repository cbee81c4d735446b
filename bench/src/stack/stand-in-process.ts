// A judge that does as little as it can, in a process of its own so that it is the same to every caller.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { writeOpenAiReply } from "@crivo/judges/stand-in/stand-in-replies";
import { Prose } from "../workloads/prose.ts";

export type Report = { calls: number; seconds: number; lastRequest: string };

const delayMs = Number(process.argv[2]);
const prose = new Prose(7);
let calls = 0;
let firstAt = 0;
let lastAt = 0;
let lastRequest: Buffer[] = [];

const server = createServer((request, response) => {
  if (request.url === "/report") {
    const report: Report = { calls, seconds: (lastAt - firstAt) / 1000, lastRequest: `${Buffer.concat(lastRequest)}` };
    calls = 0;
    response.end(JSON.stringify(report));
    return;
  }
  if (!request.url?.startsWith("/")) return void response.writeHead(403).end();
  if (calls++ === 0) firstAt = performance.now();
  const isForPromptfoo = request.url.startsWith("/promptfoo");
  const rationale = prose.take(200);
  const verdict = isForPromptfoo
    ? { reason: rationale, pass: true, score: 1 }
    : { rationale, scores: { solved: 3 + (calls % 3) } };
  const answer = (): void => {
    lastAt = performance.now();
    const reply = writeOpenAiReply({ text: JSON.stringify(verdict), model: "stand-in" }, "call");
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(reply));
  };
  const chunks: Buffer[] = [];
  request.on("data", (chunk: Buffer) => chunks.push(chunk));
  request.on("end", () => {
    lastRequest = chunks;
    if (delayMs > 0) setTimeout(answer, delayMs);
    else answer();
  });
});
server.keepAliveTimeout = 600_000;
server.listen(0, "127.0.0.1", () => process.send?.((server.address() as AddressInfo).port));
