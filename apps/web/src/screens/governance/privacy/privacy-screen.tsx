"use client";

import type { ReactNode } from "react";
import { useApi } from "@/client/hooks";
import { useCan } from "@/client/session";
import { SettingsPage } from "@/screens/governance/settings/settings-page";
import { Loaded } from "@/ui/states";
import { ErasureCard } from "./erasure-card.tsx";
import { MaskingCard, MaskingFacts } from "./masking-card.tsx";
import { RetentionCard } from "./retention-card.tsx";

export function PrivacyScreen(): ReactNode {
  const query = useApi("GET /privacy", {});
  const canManage = useCan("organization:manage");
  const canErase = useCan("executions:erase");
  return (
    <SettingsPage
      section="privacy"
      description="Masking keeps content from being stored. Retention and erasure remove it later, and leave digests, scores and costs, so past decisions still verify."
    >
      <Loaded query={query} what="the privacy settings">
        {({ masking, retention_days }) => (
          <>
            {canManage ? <MaskingCard rules={masking} /> : <MaskingFacts rules={masking} />}
            <RetentionCard days={retention_days} />
            {canErase && <ErasureCard />}
          </>
        )}
      </Loaded>
    </SettingsPage>
  );
}
