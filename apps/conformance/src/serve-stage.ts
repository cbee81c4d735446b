import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { parseRequest } from "@crivo/traces/otlp/read-request";
import type { Stage } from "./stage.ts";

export const API_KEY = "key-for-the-stand-in";

/** On loopback. It is also the agent's proxy, and so sees and refuses any attempt to reach another host. */
export async function serveStage(stage: Stage): Promise<{ url: string; server: Server }> {
  const server = createServer(async (incoming, outgoing) => {
    const response = await answer(stage, incoming).catch((error: Error) => {
      stage.fault(error.message);
      return Response.json({ error: { message: error.message } }, { status: 400 });
    });
    outgoing.writeHead(response.status, Object.fromEntries(response.headers));
    outgoing.end(Buffer.from(await response.arrayBuffer()));
  });
  server.on("connect", ({ url }, socket) => {
    stage.fault(`it tried to reach ${url}`);
    socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, server };
}

async function answer(stage: Stage, incoming: IncomingMessage): Promise<Response> {
  const { url = "", headers } = incoming;
  if (!url.startsWith("/")) throw new Error(`it tried to reach ${url}`);
  const path = url.replace(/\?.*/, "");
  const sent = await buffer(incoming);
  const bytes = headers["content-encoding"] === "gzip" ? gunzipSync(sent) : sent;

  const signal = /^\/v1\/(traces|logs|metrics)$/.exec(path)?.[1];
  if (signal) {
    // Some exporters don't decode the variable's `%20`, and Crivo takes either.
    const authorization = headers.authorization?.replace("%20", " ");
    if (authorization !== `Bearer ${API_KEY}`) throw new Error(`it sent ${signal} without Crivo's key`);
    const type = headers["content-type"] ?? "";
    const encoding = type.includes("json") ? "json" : "protobuf";
    if (signal === "traces" || signal === "logs") stage.receive(parseRequest(bytes, encoding, signal));
    return new Response(encoding === "json" ? "{}" : "", { headers: { "content-type": type } });
  }

  const body = bytes.length > 0 ? JSON.parse(bytes.toString()) : {};
  if (path === "/next") return Response.json(stage.next());
  if (path === "/done") return Response.json(stage.done(body) ?? null);
  if (path.startsWith("/tools/")) return Response.json(stage.runTool(path.slice("/tools/".length), body));
  return stage.answerAsModel(path, body) ?? new Response(null, { status: 404 });
}
