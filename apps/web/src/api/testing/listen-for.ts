import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import type { TestOrg } from "@crivo/services/testing/test-install";
import { onTestFinished } from "vitest";
import { createApi } from "../create-api.ts";

/** Serves the real API on a port of its own until the test ends, and gives its address. */
export async function listenFor(org: TestOrg): Promise<string> {
  const api = createApi(() => org.services);
  const server = createServer(async (incoming, outgoing) => {
    const { method, url = "/" } = incoming;
    const headers = incoming.headers as Record<string, string>;
    const body = new Uint8Array(await buffer(incoming));
    const response = await api.request(url, { method, headers, body: body.length > 0 ? body : undefined });
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(await response.bytes());
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
