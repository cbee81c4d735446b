import { authenticateKey, authenticateSession, unauthenticated } from "@crivo/services/access/authenticate";
import type { Context, Services } from "@crivo/services/context";
import { conflict, ServiceError } from "@crivo/services/errors";
import type { Context as HttpContext } from "hono";
import { getCookie } from "hono/cookie";
import { sessionCookieName } from "./session-cookie.ts";

/** A session moves between organizations, and every tab shares it. A tab says which one it shows, and is held to it. */
export async function identifyCaller(http: HttpContext, services: Services): Promise<Context> {
  const ctx = await authenticate(http, services);
  const expected = http.req.header("crivo-organization");
  if (expected === undefined || expected === ctx.orgId) return ctx;
  throw conflict(
    "organization_changed",
    "You are now in another organization than this page shows, so nothing was done.",
  );
}

async function authenticate(http: HttpContext, services: Services): Promise<Context> {
  const key = http.req.header("authorization")?.match(/^Bearer +(\S+)$/i)?.[1];
  if (key) return authenticateKey(services, key);
  const token = getCookie(http, sessionCookieName(services));
  if (!token) throw unauthenticated("Send an API key as `Authorization: Bearer KEY`, or sign in.");
  refuseOtherSites(http, services);
  return authenticateSession(services, token);
}

/** A browser adds the cookie to whatever request any page makes, so a change must come from Crivo's own pages. */
export function refuseOtherSites(http: HttpContext, { publicUrl }: Services): void {
  const origin = http.req.header("origin");
  if (http.req.method === "GET" || origin === undefined) return;
  const host = URL.parse(origin)?.host;
  if (host !== undefined && (host === http.req.header("host") || host === new URL(publicUrl).host)) return;
  throw new ServiceError(
    "forbidden",
    "cross_site_request",
    "This request came from another site. Behind a proxy, set CRIVO_PUBLIC_URL.",
  );
}
