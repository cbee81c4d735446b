import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { useApi, useApiMutation } from "@/client/hooks";
import { Button } from "@/ui/button";
import { Notice } from "@/ui/notice";
import { leaveForProvider } from "./sso-flow.ts";

/** Goes above a password form. It draws nothing on a server without single sign-on. */
export function SsoButton({ invitation }: { invitation?: string }): ReactNode {
  const methods = useApi("GET /auth/methods", {});
  const start = useApiMutation("POST /auth/sso/start", {
    onSuccess: (started) => leaveForProvider(started, new URLSearchParams(location.search).get("next")),
  });
  if (methods.error) return <Notice tone="warn">Could not check for single sign-on. {methods.error.message}</Notice>;
  if (!methods.data?.sso) return null;
  return (
    <>
      {start.error && <Notice tone="bad">{start.error.message}</Notice>}
      <Button icon={KeyRound} busy={start.isPending} onClick={() => start.mutate({ invitation })} className="w-full">
        Continue with {methods.data.sso.name}
      </Button>
      <p className="flex items-center gap-3 text-muted text-xs before:flex-1 before:border-t after:flex-1 after:border-t">
        or
      </p>
    </>
  );
}
