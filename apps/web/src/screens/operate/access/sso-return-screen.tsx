"use client";

import { type ReactNode, useEffect, useRef, useState } from "react";
import { api } from "@/client/api";
import { destinationOf, paths } from "@/client/paths";
import { Entrance } from "@/shell/entrance";
import { ButtonLink } from "@/ui/button";
import { Notice } from "@/ui/notice";
import { Loading } from "@/ui/states";
import { takePendingFlow } from "./sso-flow.ts";

/** Where the identity provider sends the browser back. */
export function SsoReturnScreen(): ReactNode {
  const [error, setError] = useState<Error | null>(null);
  // The provider's code works once.
  const isSent = useRef(false);
  useEffect(() => {
    if (isSent.current) return;
    isSent.current = true;
    const { flow, next } = takePendingFlow();
    api("POST /auth/sso/finish", { flow, query: location.search }).then(
      () => location.replace(destinationOf(next, location.origin)),
      setError,
    );
  }, []);

  return error ? (
    <Entrance title="Could not sign you in">
      <Notice tone="bad">{error.message}</Notice>
      <ButtonLink href={paths.signIn()} className="w-full">
        Go to sign-in
      </ButtonLink>
    </Entrance>
  ) : (
    <Entrance title="Signing you in">
      <Loading what="your account" rows={2} />
    </Entrance>
  );
}
