"use client";

import type { ReactNode } from "react";
import { useApiMutation } from "@/client/hooks";
import { paths } from "@/client/paths";
import { Entrance } from "@/shell/entrance";
import { SubmitButton } from "@/ui/button";
import { TextField } from "@/ui/form/fields";
import { Form } from "@/ui/form/form";

/** Where the link from `crivo recover` leads. */
export function RecoverScreen({ token }: { token: string }): ReactNode {
  const recover = useApiMutation("POST /auth/recover", { onSuccess: () => location.replace(paths.home()) });
  return (
    <Entrance title="Choose a new password" description="This link works once, for an hour.">
      <Form disposable error={recover.error} onSubmit={({ password = "" }) => recover.mutate({ token, password })}>
        <TextField
          name="password"
          label="New password"
          type="password"
          autoComplete="new-password"
          hint="At least 12 characters."
          autoFocus
          required
        />
        <SubmitButton busy={recover.isPending || recover.isSuccess} className="w-full">
          Set password and sign in
        </SubmitButton>
      </Form>
    </Entrance>
  );
}
