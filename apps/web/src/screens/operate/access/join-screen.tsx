"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { RouteOutput } from "@/api/route-types";
import { api } from "@/client/api";
import { ApiError } from "@/client/api-error";
import { useApiMutation } from "@/client/hooks";
import { paths } from "@/client/paths";
import { Entrance } from "@/shell/entrance";
import { ButtonLink, SubmitButton } from "@/ui/button";
import { TextField } from "@/ui/form/fields";
import { Form } from "@/ui/form/form";
import { Loaded } from "@/ui/states";
import { SsoButton } from "./sso-button.tsx";

/** Where a one-time link leads: the first admin's set-up, or an invitation. */
export function JoinScreen({ token }: { token: string }): ReactNode {
  // Asked only once: joining uses the link up.
  const query = useQuery({
    queryKey: ["link", token],
    queryFn: () => api("POST /auth/link", { token }),
    staleTime: "static",
  });
  const link = query.data;

  if (query.error instanceof ApiError && query.error.status === 404) {
    return (
      <Entrance title="This link can't be used" description={query.error.message}>
        <ButtonLink href={paths.signIn()} className="w-full">
          Go to sign-in
        </ButtonLink>
      </Entrance>
    );
  }
  const heading =
    link?.kind === "setup"
      ? { title: "Set up Crivo", description: "Create the first account. It will be an admin." }
      : {
          title: `Join ${link?.organization ?? "Crivo"}`,
          description: link && `You are invited with the role ${link.role}.`,
        };
  return (
    <Entrance {...heading}>
      {link?.kind === "invitation" && <SsoButton invitation={token} />}
      <Loaded query={query} what="this link">
        {(loaded) => <JoinForm token={token} link={loaded} />}
      </Loaded>
    </Entrance>
  );
}

function JoinForm({ token, link }: { token: string; link: RouteOutput<"POST /auth/link"> }): ReactNode {
  const join = useApiMutation("POST /auth/join", { onSuccess: () => location.replace(paths.home()) });
  return (
    <Form
      disposable
      error={join.error}
      onSubmit={({ name, organization, email, password = "" }) =>
        join.mutate({ token, email, password, name: name?.trim(), organization: organization?.trim() })
      }
    >
      {link.organization === null && (
        <TextField name="organization" label="Organization" autoComplete="organization" required />
      )}
      {!link.has_account && <TextField name="name" label="Your name" autoComplete="name" required />}
      <TextField
        name="email"
        label="Email"
        type="email"
        autoComplete="username"
        defaultValue={link.email ?? ""}
        readOnly={link.email !== null}
        required
      />
      <TextField
        name="password"
        label="Password"
        type="password"
        autoComplete={link.has_account ? "current-password" : "new-password"}
        hint={link.has_account ? "The one of the account that you already have." : "At least 12 characters."}
        required
      />
      <SubmitButton busy={join.isPending || join.isSuccess} className="w-full">
        {link.kind === "setup" ? "Create account" : "Join"}
      </SubmitButton>
    </Form>
  );
}
