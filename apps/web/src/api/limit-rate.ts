import { phrase } from "@crivo/core/wording/phrase";
import { hashToken } from "@crivo/services/governance/access/tokens";
import { RateLimitError } from "@crivo/services/platform/errors";
import type { Context, Services } from "@crivo/services/platform/use-cases/context";
import type { Context as HttpContext } from "hono";
import { readVisitor } from "./session-cookie.ts";

/**
 * Counts the request before `authenticate` reads the database. A key or session has a count of its own once it has
 * proved real; until then it counts against its address, so that made-up keys get no fresh allowance.
 */
export async function authenticateWithinRate(
  http: HttpContext,
  services: Services,
  secret: string,
  authenticate: (services: Services, secret: string) => Promise<Context>,
): Promise<Context> {
  const caller = `secret:${hashToken(secret)}`;
  if (services.requestLimiter.knows(caller)) {
    count(services, caller, "credentials");
    return authenticate(services, secret);
  }
  countAgainstAddress(http, services);
  const ctx = await authenticate(services, secret);
  count(services, caller, "credentials");
  return ctx;
}

export function countAgainstAddress(http: HttpContext, services: Services): void {
  count(services, `address:${hashToken(readVisitor(http, services).source ?? "")}`, "address");
}

function count({ requestLimiter, now }: Services, caller: string, by: "address" | "credentials"): void {
  const seconds = requestLimiter.take(caller, now());
  if (seconds === 0) return;
  throw new RateLimitError(phrase("too_many_requests", { by, limit: requestLimiter.perMinute, seconds }), seconds);
}
