import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export type ScriptedRequest = { path: string; body: string };
export type ScriptedAnswer = { status?: number; headers?: Record<string, string>; body: unknown };

/** A server that says what the real one never would. It is closed when the test ends. */
export async function startScriptedServer(answer: (request: ScriptedRequest) => ScriptedAnswer) {
  const requests: ScriptedRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const request = { path: (incoming.url ?? "").replace("/api/v1/", ""), body: await text(incoming) };
    requests.push(request);
    const { status = 200, headers, body } = answer(request);
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, requests, env: { CRIVO_URL: url, CRIVO_API_KEY: "test-key" } };
}
