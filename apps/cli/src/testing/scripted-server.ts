import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { listenUntilTestEnds } from "@crivo/core/testing/listen";

export type ScriptedRequest = { path: string; body: string; key?: string | string[] };
export type ScriptedAnswer = { status?: number; headers?: Record<string, string>; body: unknown };

/** A server that says what the real one never would. It is closed when the test ends. */
export async function startScriptedServer(answer: (request: ScriptedRequest) => ScriptedAnswer) {
  const requests: ScriptedRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const path = (incoming.url ?? "").replace("/api/v1/", "");
    const request = { path, body: await text(incoming), key: incoming.headers["idempotency-key"] };
    requests.push(request);
    const { status = 200, headers, body } = answer(request);
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  const url = await listenUntilTestEnds(server);
  return { url, requests, env: { CRIVO_URL: url, CRIVO_API_KEY: "test-key" } };
}
