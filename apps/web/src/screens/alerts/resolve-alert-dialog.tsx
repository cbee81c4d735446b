"use client";

import type { ReactNode } from "react";
import { api } from "@/client/api";
import { useCan } from "@/client/session";
import { Button } from "@/ui/button";
import { ReasonDialog } from "@/ui/dialog";
import { toast } from "@/ui/toast";

/** A Resolve button, for those who may. `summary` says which alert it is. */
export function ResolveAlertDialog({ id, summary }: { id: string; summary: string }): ReactNode {
  if (!useCan("alerts:resolve")) return null;
  const resolve = async (reason: string): Promise<void> => {
    await api("POST /alerts/{id}/resolve", { id, reason });
    toast("The alert is resolved.");
  };
  return (
    <ReasonDialog
      title="Resolve this alert"
      description={`${summary} Once resolved, its breaches no longer count against the version. A later breach opens a new alert.`}
      trigger={<Button size="small">Resolve</Button>}
      submitLabel="Resolve alert"
      onSubmit={resolve}
    />
  );
}
