"use client";

import type { Permission } from "@crivo/core/access/permissions";
import { createContext, type ReactNode, useContext, useEffect } from "react";
import type { RouteOutput } from "@/api/route-types";
import { paths } from "./paths.ts";
import { pinOrganization } from "./tab-organization.ts";

export type Session = RouteOutput<"GET /auth/me">;

const SessionContext = createContext<Session | null>(null);

export function SessionProvider({ session, children }: { session: Session; children: ReactNode }): ReactNode {
  // Not in an effect: the children's effects, and so their first requests, would come before it.
  pinOrganization(session.organization.id);
  return <SessionContext value={session}>{children}</SessionContext>;
}

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("useSession works only in the pages under app/(dashboard).");
  return session;
}

/** Whether to offer a control. The server checks again. */
export function useCan(permission: Permission): boolean {
  return useSession().permissions.includes(permission);
}

/** Done in the browser because a layout is not told its address, and a pasted link should survive signing in. */
export function SendToSignIn(): ReactNode {
  useEffect(() => location.replace(paths.signIn(location.pathname + location.search)), []);
  return null;
}
