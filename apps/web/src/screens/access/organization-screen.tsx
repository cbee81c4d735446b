"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useApiMutation } from "@/client/hooks";
import { useCan, useSession } from "@/client/session";
import { Button } from "@/ui/button";
import { Card, Fact, Facts } from "@/ui/card";
import { TextField } from "@/ui/form/fields";
import { Form } from "@/ui/form/form";
import { toast } from "@/ui/toast";
import { FourEyesCard } from "../approvals/four-eyes-card.tsx";
import { FailureModesCard } from "../datasets/failure-modes-card.tsx";
import { ConfigurationCard } from "../settings/configuration-card.tsx";
import { SettingsPage } from "../settings/settings-page.tsx";

export function OrganizationScreen(): ReactNode {
  return (
    <SettingsPage
      section="organization"
      description="An organization has its own members, keys, agents and records, and shares none with another."
    >
      <NameCard />
      <FourEyesCard />
      <FailureModesCard />
      <ConfigurationCard />
    </SettingsPage>
  );
}

function NameCard(): ReactNode {
  const { organization } = useSession();
  const canManage = useCan("organization:manage");
  const router = useRouter();
  const rename = useApiMutation("PUT /organization/name", {
    onSuccess: () => {
      toast("Organization renamed");
      router.refresh();
    },
  });
  return (
    <Card title="General">
      {canManage ? (
        <Form error={rename.error} onSubmit={({ name = "" }) => rename.mutate({ name: name.trim() })}>
          <TextField name="name" label="Name" defaultValue={organization.name} className="max-w-sm" required />
          <Button type="submit" busy={rename.isPending}>
            Rename
          </Button>
        </Form>
      ) : (
        <Facts>
          <Fact label="Name" wide>
            {organization.name}
          </Fact>
        </Facts>
      )}
    </Card>
  );
}
