import type { NewSession } from "@crivo/services/governance/access/sessions";
import type { Services, Visitor } from "@crivo/services/platform/use-cases/context";
import type { Context as HttpContext } from "hono";
import { getCookie, setCookie } from "hono/cookie";

const DEVICE_SECONDS = 365 * 24 * 3600;

/** Browsers share cookies across ports, so two installs on one host, such as the demo and the real one, need two names. */
function cookieName({ publicUrl }: Services, kind: "session" | "device"): string {
  const { port } = new URL(publicUrl);
  return port ? `crivo_${kind}_${port}` : `crivo_${kind}`;
}

export function sessionCookieName(services: Services): string {
  return cookieName(services, "session");
}

export function sessionCookieOptions({ publicUrl }: Services): {
  path: string;
  httpOnly: true;
  sameSite: "Lax";
  secure: boolean;
} {
  return { path: "/", httpOnly: true, sameSite: "Lax", secure: new URL(publicUrl).protocol === "https:" };
}

/** The device's cookie outlives the session. It signs nobody in: it only exempts the browser from others' failures. */
export function setSessionCookies(http: HttpContext, services: Services, session: NewSession): void {
  const options = sessionCookieOptions(services);
  setCookie(http, sessionCookieName(services), session.session_token, {
    ...options,
    expires: new Date(session.expires_at),
  });
  setCookie(http, cookieName(services, "device"), session.device_token, { ...options, maxAge: DEVICE_SECONDS });
}

export function readVisitor(http: HttpContext, services: Services): Visitor {
  return {
    // The last entry was added by the nearest proxy. Where there is no such header, Next.js fills in the peer's address.
    source: http.req.header("x-forwarded-for")?.split(",").at(-1)?.trim(),
    deviceToken: getCookie(http, cookieName(services, "device")),
  };
}
