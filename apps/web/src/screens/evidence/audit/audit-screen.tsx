"use client";

import type { ReactNode } from "react";
import { Page } from "@/ui/page";
import { Tabs } from "@/ui/tabs";
import { AuditLog } from "./audit-log.tsx";
import { CheckpointsCard } from "./checkpoints-card.tsx";
import { SigningKeysCard } from "./signing-keys-card.tsx";
import { VerificationCard } from "./verification-card.tsx";

export function AuditScreen(): ReactNode {
  return (
    <Page title="Audit" description="Who changed what, in a chain that a kept checkpoint makes tamper-evident.">
      <Tabs
        label="Audit"
        tabs={[
          { id: "log", label: "Log", content: <AuditLog /> },
          {
            id: "verification",
            label: "Verification",
            content: (
              <>
                <VerificationCard />
                <CheckpointsCard />
              </>
            ),
          },
          { id: "keys", label: "Signing keys", content: <SigningKeysCard /> },
        ]}
      />
    </Page>
  );
}
