import { once } from "node:events";
import { Agent } from "node:http";
import { createServer, type ServerHttp2Session } from "node:http2";
import type { AddressInfo } from "node:net";
import type { Address } from "../environment.ts";
import { answerCall } from "./answer-call.ts";

export type GrpcListener = { port: number; stop(): Promise<void> };

/** As long as the web server gives a request to arrive. */
const IDLE_MS = 5 * 60_000;
const STOP_GRACE_MS = 5000;
const MAX_CALLS_PER_CONNECTION = 100;

/**
 * Takes OTLP over gRPC, and streams each call to the web server at `webUrl` as OTLP over HTTP. It is Node's HTTP/2
 * because a gRPC library holds and inflates a whole message before anything has checked the caller's key.
 */
export async function listenGrpc({ host, port }: Address, webUrl: string): Promise<GrpcListener> {
  const agent = new Agent({ keepAlive: true, timeout: IDLE_MS });
  const sessions = new Set<ServerHttp2Session>();
  const server = createServer({ settings: { maxConcurrentStreams: MAX_CALLS_PER_CONNECTION } });
  server.on("session", (session) => {
    sessions.add(session);
    session.on("close", () => sessions.delete(session));
    session.setTimeout(IDLE_MS, () => session.destroy());
  });
  server.on("stream", (stream, headers) => void answerCall(stream, headers, { url: webUrl, agent }));
  await once(server.listen(port, host), "listening");

  return {
    port: (server.address() as AddressInfo).port,
    /** Calls that are under way get their answers first. */
    async stop() {
      const closed = new Promise((resolve) => server.close(resolve));
      for (const session of sessions) session.close();
      const overdue = setTimeout(() => {
        for (const session of sessions) session.destroy();
      }, STOP_GRACE_MS);
      await closed;
      clearTimeout(overdue);
      agent.destroy();
    },
  };
}
