import { authenticateKey, authenticateSession } from "@crivo/services/governance/access/authenticate";
import { serviceError } from "@crivo/services/platform/errors";
import type { Context, Services } from "@crivo/services/platform/use-cases/context";
import { authenticateFeedbackToken, isFeedbackToken } from "@crivo/services/quality/feedback/feedback-tokens";
import type { Context as HttpContext } from "hono";
import { getCookie } from "hono/cookie";
import { authenticateWithinRate, countAgainstAddress } from "./limit-rate.ts";
import { sessionCookieName } from "./session-cookie.ts";

/** A session moves between organizations, and every tab shares it. A tab says which one it shows, and is held to it. */
export async function identifyCaller(
  http: HttpContext,
  services: Services,
  takesToken: boolean = false,
): Promise<Context> {
  const ctx = await authenticate(http, services, takesToken);
  const expected = http.req.header("crivo-organization");
  if (expected === undefined || expected === ctx.orgId) return ctx;
  throw serviceError("organization_changed");
}

/** OpenTelemetry has a header's space written as `%20` in its variable, and some exporters send that as it stands. */
const readApiKey = (http: HttpContext): string | undefined =>
  http.req.header("authorization")?.match(/^Bearer(?: +|%20)(\S+)$/i)?.[1];

export function readCredential(http: HttpContext, services: Services): string | undefined {
  return readApiKey(http) ?? getCookie(http, sessionCookieName(services));
}

async function authenticate(http: HttpContext, services: Services, takesToken: boolean): Promise<Context> {
  const key = readApiKey(http);
  if (key && takesToken && isFeedbackToken(key))
    return authenticateWithinRate(http, services, key, authenticateFeedbackToken);
  if (key) return authenticateWithinRate(http, services, key, authenticateKey);
  const token = getCookie(http, sessionCookieName(services));
  if (!token) {
    countAgainstAddress(http, services);
    throw serviceError("unauthenticated");
  }
  refuseOtherSites(http, services);
  return authenticateWithinRate(http, services, token, authenticateSession);
}

/** A browser adds the cookie to whatever request any page makes, so a change must come from Crivo's own pages. */
export function refuseOtherSites(http: HttpContext, { publicUrl }: Services): void {
  if (http.req.method === "GET") return;
  // A program sends neither header. A browser sends Origin, and over HTTPS also says how the page relates to this site.
  const [origin, site = "same-origin"] = [http.req.header("origin"), http.req.header("sec-fetch-site")];
  const isOwn = (host: string | undefined): boolean =>
    host !== undefined && (host === http.req.header("host") || host === new URL(publicUrl).host);
  if (site === "same-origin" && (origin === undefined || isOwn(URL.parse(origin)?.host))) return;
  throw serviceError("cross_site_request");
}
