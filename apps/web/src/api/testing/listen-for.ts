import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { listenUntilTestEnds } from "@crivo/core/testing/listen";
import type { TestOrg } from "@crivo/services/testing/test-install";
import { createApi } from "../create-api.ts";

/** Serves the real API on a port of its own until the test ends, and gives its address. */
export async function listenFor(org: TestOrg): Promise<string> {
  const api = createApi(() => org.services);
  const server = createServer(async (incoming, outgoing) => {
    const { method, url = "/" } = incoming;
    const headers = incoming.headers as Record<string, string>;
    const body = await buffer(incoming).catch(() => undefined);
    // The caller hung up.
    if (!body) return;
    const response = await api.request(url, {
      method,
      headers,
      body: body.length > 0 ? new Uint8Array(body) : undefined,
    });
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(await response.bytes());
  });
  return listenUntilTestEnds(server);
}
