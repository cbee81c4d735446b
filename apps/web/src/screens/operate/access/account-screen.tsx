"use client";

import { type ReactNode, useState } from "react";
import type { RouteOutput } from "@/api/route-types";
import { api } from "@/client/api";
import { useApi, useApiMutation } from "@/client/hooks";
import { paths } from "@/client/paths";
import { SettingsPage } from "@/screens/governance/settings/settings-page";
import { ActionButton } from "@/ui/action-button";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { TextField } from "@/ui/form/fields";
import { Form } from "@/ui/form/form";
import { Loaded } from "@/ui/states";
import { toast } from "@/ui/toast";
import { NameForm } from "./name-form.tsx";
import { leaveForProvider } from "./sso-flow.ts";

type Account = RouteOutput<"GET /account">;

export function AccountScreen(): ReactNode {
  const query = useApi("GET /account", {});
  return (
    <SettingsPage section="account" description="Your account is the same in every organization that you belong to.">
      <Loaded query={query} what="your account">
        {(account) => (
          <div className="grid gap-4 lg:grid-cols-2">
            <ProfileCard {...account} />
            <PasswordCard {...account} />
            {account.sso && <SsoCard {...account.sso} />}
          </div>
        )}
      </Loaded>
    </SettingsPage>
  );
}

function ProfileCard({ name, email }: Account): ReactNode {
  return (
    <Card title="Profile" description="Earlier records keep the name that you had then.">
      <NameForm route="PUT /account/name" name={name}>
        <TextField name="email" label="Email" value={email} hint="It identifies you, and can't be changed." readOnly />
      </NameForm>
    </Card>
  );
}

function PasswordCard({ has_password }: Account): ReactNode {
  // A new key empties the form.
  const [changes, setChanges] = useState(0);
  const change = useApiMutation("PUT /account/password", {
    onSuccess: () => {
      toast("Password saved. Your other sessions have ended.");
      setChanges(changes + 1);
    },
  });
  return (
    <Card
      title="Password"
      description={
        has_password ? "Changing it signs you out everywhere else." : "You have none, and use single sign-on."
      }
    >
      <Form
        key={changes}
        error={change.error}
        onSubmit={({ current_password, password = "" }) => change.mutate({ current_password, password })}
      >
        {has_password && (
          <TextField
            name="current_password"
            label="Current password"
            type="password"
            autoComplete="current-password"
            required
          />
        )}
        <TextField
          name="password"
          label="New password"
          type="password"
          autoComplete="new-password"
          hint="At least 12 characters."
          required
        />
        <Button type="submit" busy={change.isPending}>
          {has_password ? "Change password" : "Set password"}
        </Button>
      </Form>
    </Card>
  );
}

function SsoCard({ name, linked }: NonNullable<Account["sso"]>): ReactNode {
  const link = async (): Promise<void> =>
    leaveForProvider(await api("POST /account/sso", {}), paths.settings("account"));
  return (
    <Card
      title="Single sign-on"
      actions={<Badge tone={linked ? "good" : "neutral"}>{linked ? "Linked" : "Not linked"}</Badge>}
    >
      <p className="text-muted">
        {linked
          ? `You can sign in with ${name}.`
          : `Link ${name} here to keep your password too. If you first use it from the sign-in page, it replaces your password.`}
      </p>
      {!linked && <ActionButton run={link}>Link {name}</ActionButton>}
    </Card>
  );
}
