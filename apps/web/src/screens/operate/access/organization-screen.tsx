"use client";

import type { ReactNode } from "react";
import { useCan, useSession } from "@/client/session";
import { ConfigurationCard } from "@/screens/governance/settings/configuration-card";
import { SettingsPage } from "@/screens/governance/settings/settings-page";
import { FailureModesCard } from "@/screens/quality/datasets/failure-modes-card";
import { FourEyesCard } from "@/screens/release/approvals/four-eyes-card";
import { Card, Fact, Facts } from "@/ui/card";
import { NameForm } from "./name-form.tsx";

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
  return (
    <Card title="General">
      {canManage ? (
        <NameForm route="PUT /organization/name" name={organization.name} className="max-w-sm" />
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
