import type { ReactNode } from "react";
import { SendToSignIn, SessionProvider } from "@/client/session";
import { currentSession } from "@/server/session";
import { AppShell } from "@/shell/app-shell";

/** Pages hold no data of their own: each request that they make is checked by the API. */
export default async function DashboardLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const session = await currentSession();
  if (!session) return <SendToSignIn />;
  return (
    <SessionProvider session={session}>
      <AppShell>{children}</AppShell>
    </SessionProvider>
  );
}
