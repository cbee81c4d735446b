"use client";

import type { ReactNode } from "react";
import { api } from "@/client/api";
import { paths } from "@/client/paths";
import { useCan } from "@/client/session";
import { Button } from "@/ui/button";
import { ReasonDialog } from "@/ui/dialog";
import { toast, toastWaiting } from "@/ui/toast";

/** `adopt` words it for a version that already runs there. */
type OverrideProps = { agent: string; version: string; to: string; adopt?: boolean };

export function OverrideDialog({ agent, version, to, adopt }: OverrideProps): ReactNode {
  if (!useCan("override")) return null;
  const override = async (reason: string): Promise<void> => {
    const { status } = await api("POST /overrides", { agent, version, to, reason });
    if (status !== "pending") toast(`${version} now holds ${to}.`);
    else toastWaiting("The override waits for a second admin.", { label: "See Approvals", href: paths.approvals() });
  };
  return (
    <ReasonDialog
      danger
      title={adopt ? `Adopt ${version} in ${to}` : `Override the gate for ${version}`}
      description={`${version} will hold ${to} whatever the gate says. It is recorded as an override, with the gate's own verdict, and never counts as a pass.`}
      trigger={<Button size={adopt ? "small" : "normal"}>{adopt ? "Adopt" : "Override"}</Button>}
      submitLabel={adopt ? "Adopt by override" : "Override the gate"}
      onSubmit={override}
    />
  );
}
