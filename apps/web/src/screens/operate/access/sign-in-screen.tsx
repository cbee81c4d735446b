"use client";

import type { ReactNode } from "react";
import { useApiMutation } from "@/client/hooks";
import { destinationOf } from "@/client/paths";
import { Entrance } from "@/shell/entrance";
import { SubmitButton } from "@/ui/button";
import { TextField } from "@/ui/form/fields";
import { Form } from "@/ui/form/form";
import { Code } from "@/ui/values";
import { SsoButton } from "./sso-button.tsx";

export function SignInScreen(): ReactNode {
  const signIn = useApiMutation("POST /auth/sign-in", {
    onSuccess: () => location.replace(destinationOf(new URLSearchParams(location.search).get("next"), location.origin)),
  });
  return (
    <Entrance
      title="Sign in to Crivo"
      footer={
        <>
          No account yet? Ask an admin for an invitation. On a new install, open the set-up link that the server
          printed.
          <span className="mt-2 block">
            Lost your password? Whoever runs this server can make you a link with <Code>crivo recover</Code>.
          </span>
        </>
      }
    >
      <SsoButton />
      <Form
        disposable
        error={signIn.error}
        onSubmit={({ email = "", password = "" }) => signIn.mutate({ email, password })}
      >
        <TextField name="email" label="Email" type="email" autoComplete="username" autoFocus required />
        <TextField name="password" label="Password" type="password" autoComplete="current-password" required />
        <SubmitButton busy={signIn.isPending || signIn.isSuccess} className="w-full">
          Sign in
        </SubmitButton>
      </Form>
    </Entrance>
  );
}
