"use client";

import type { ReactNode } from "react";
import { api } from "@/client/api";
import { useCan } from "@/client/session";
import { Button } from "@/ui/button";
import { ReasonDialog } from "@/ui/dialog";
import { toast } from "@/ui/toast";
import type { Alert } from "./alert-parts.tsx";

const AFTERWARDS = {
  breach: "Once resolved, its breaches no longer count against the version. A later breach opens a new alert.",
  model_change: "Once resolved, only a model that has never answered for this version opens a new alert.",
  rollout: "Once resolved, this alert no longer keeps the version from another rollout. The stopped one stays stopped.",
};

type ResolveProps = { id: string; summary: string; kind?: Alert["kind"]; prominent?: boolean };

/** A Resolve button, for those who may. `summary` says which alert it is. */
export function ResolveAlertDialog({ id, summary, kind = "breach", prominent }: ResolveProps): ReactNode {
  if (!useCan("alerts:resolve")) return null;
  const resolve = async (reason: string): Promise<void> => {
    await api("POST /alerts/{id}/resolve", { id, reason });
    toast("The alert is resolved.");
  };
  return (
    <ReasonDialog
      title="Resolve this alert"
      description={`${summary} ${AFTERWARDS[kind]}`}
      trigger={<Button {...(prominent ? { variant: "primary" } : { size: "small" })}>Resolve</Button>}
      submitLabel="Resolve alert"
      onSubmit={resolve}
    />
  );
}
