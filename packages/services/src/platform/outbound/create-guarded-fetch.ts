import { lookup as lookUpInDns } from "node:dns/promises";
import type { Readable } from "node:stream";
import { phrase } from "@crivo/core/wording/phrase";
import { buildConnector, type Dispatcher } from "undici";
import { createAddressRule } from "./address-rules.ts";
import {
  createGuardedDispatcher,
  type OpenConnector,
  OutboundRefusedError,
  type Resolver,
} from "./guarded-dispatcher.ts";

export type GuardOptions = { allow: string[]; lookup?: Resolver; openConnector?: OpenConnector };

export type GuardedFetch = (input: string | URL | Request, init?: RequestInit) => Promise<Response>;

export const MAX_REDIRECTS = 5;
const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);
const BODILESS_STATUSES = new Set([204, 205, 304]);
const DEFAULT_HEADERS = { accept: "*/*", "user-agent": "crivo" };
// A key can travel under any name, so another origin gets only these.
const HARMLESS_HEADERS = ["accept", "content-type", "user-agent"];

export const resolveInDns: Resolver = (hostname) => lookUpInDns(hostname, { all: true });

/**
 * The `fetch` for every call that leaves Crivo. It rejects with an `OutboundRefusedError` rather than connect to a
 * private address that `allow` does not list. It owns a pool of connections, so make one and keep it.
 */
export function createGuardedFetch({
  allow,
  lookup = resolveInDns,
  openConnector = buildConnector,
}: GuardOptions): GuardedFetch {
  const dispatcher = createGuardedDispatcher(createAddressRule(allow), lookup, openConnector);
  return async (input, init = {}) => {
    let url = new URL(input instanceof Request ? input.url : input);
    let request = input instanceof Request ? await toInit(new Request(input, init)) : init;
    for (let redirects = 0; ; redirects++) {
      if (url.protocol !== "http:" && url.protocol !== "https:") {
        throw new OutboundRefusedError(phrase("outbound.protocol", { protocol: url.protocol }));
      }
      const response = await send(url, request, dispatcher);
      const location = REDIRECT_STATUSES.has(response.status) ? response.headers.get("location") : null;
      if (location === null || request.redirect === "manual") return response;

      await response.body?.cancel();
      const next = URL.parse(location, url.href);
      if (!next || request.redirect === "error" || redirects === MAX_REDIRECTS) {
        throw new OutboundRefusedError(phrase("outbound.redirect", { number: redirects + 1, host: url.host }));
      }
      request = redirect(request, response.status, next.origin === url.origin);
      url = next;
    }
  };
}

/** Not undici's `fetch`, which refuses ports that browsers block, such as 6000, where people do run models. */
async function send(url: URL, init: RequestInit, dispatcher: Dispatcher): Promise<Response> {
  const { method = "GET", headers, body = null, signal } = init;
  try {
    const reply = await dispatcher.request({
      origin: url.origin,
      path: url.pathname + url.search,
      method: method.toUpperCase(),
      headers: { ...DEFAULT_HEADERS, ...Object.fromEntries(new Headers(headers)) },
      body: body === null || typeof body === "string" ? body : Buffer.from(await new Response(body).arrayBuffer()),
      signal,
    });
    const answer = { status: reply.statusCode, headers: reply.headers as Record<string, string> };
    if (!BODILESS_STATUSES.has(answer.status)) return new Response(toWebStream(reply.body), answer);
    await reply.body.dump();
    return new Response(null, answer);
  } catch (cause) {
    // Callers, the providers' SDKs among them, expect the errors of `fetch`.
    throw signal?.aborted || cause instanceof OutboundRefusedError ? cause : new TypeError("fetch failed", { cause });
  }
}

/** `Readable.toWeb` throws, past any `catch`, when a body that has arrived is cancelled unread. */
function toWebStream(body: Readable): ReadableStream<Uint8Array> {
  const chunks = body[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(stream) {
      const { done, value } = await chunks.next();
      return done ? stream.close() : stream.enqueue(value);
    },
    cancel: () => void body.destroy(),
  });
}

/** The request to send after a redirect. Its method changes as the Fetch standard says. */
function redirect(request: RequestInit, status: number, sameOrigin: boolean): RequestInit {
  const given = [...new Headers(request.headers)];
  const headers = sameOrigin ? given : given.filter(([name]) => HARMLESS_HEADERS.includes(name));
  const method = request.method?.toUpperCase() ?? "GET";
  const becomesGet = status === 303 ? method !== "HEAD" : status < 303 && method === "POST";
  return becomesGet
    ? { ...request, method: "GET", body: null, headers: headers.filter(([name]) => !name.startsWith("content-")) }
    : { ...request, headers };
}

async function toInit(request: Request): Promise<RequestInit> {
  const { method, headers, signal } = request;
  return { method, headers, signal, redirect: request.redirect, body: request.body && (await request.arrayBuffer()) };
}
