import { lookup as lookUpInDns } from "node:dns/promises";
import { phrase } from "@crivo/core/wording/phrase";
import { buildConnector, type Dispatcher, type RequestInit as UndiciInit, fetch as undiciFetch } from "undici";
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

async function send(url: URL, request: RequestInit, dispatcher: Dispatcher): Promise<Response> {
  try {
    const response = await undiciFetch(url, { ...(request as UndiciInit), redirect: "manual", dispatcher });
    return response as unknown as Response;
  } catch (error) {
    // fetch hides every cause behind "fetch failed".
    throw error instanceof Error && error.cause instanceof OutboundRefusedError ? error.cause : error;
  }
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

/** undici's fetch does not know Node's own `Request`. */
async function toInit(request: Request): Promise<RequestInit> {
  const { method, headers, signal } = request;
  return { method, headers, signal, redirect: request.redirect, body: request.body && (await request.arrayBuffer()) };
}
