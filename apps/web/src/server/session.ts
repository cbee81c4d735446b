import { authenticateSession } from "@crivo/services/governance/access/authenticate";
import { describeCaller } from "@crivo/services/governance/access/sessions";
import { ServiceError } from "@crivo/services/platform/errors";
import { cookies } from "next/headers";
import { sessionCookieName } from "../api/session-cookie.ts";
import { getServices } from "./services.ts";

export type Session = Awaited<ReturnType<typeof describeCaller>>;

/** Who is signed in, or null. A failure to find out throws: it is not the same as nobody. */
export async function currentSession(): Promise<Session | null> {
  const jar = await cookies();
  const services = getServices();
  const token = jar.get(sessionCookieName(services))?.value;
  if (!token) return null;
  try {
    return await describeCaller(await authenticateSession(services, token), {});
  } catch (error) {
    if (error instanceof ServiceError && error.kind === "unauthenticated") return null;
    throw error;
  }
}
