import type { ReactNode } from "react";
import { api } from "@/client/api";
import { useCan } from "@/client/session";
import { Button } from "@/ui/button";
import { ReasonDialog } from "@/ui/dialog";
import { toast } from "@/ui/toast";
import { toastRequested } from "@/ui/toast-applied";

/** A Clear button, for those who may. `summary` says what the version did. */
export function ClearHarmDialog({ id, version, summary }: { id: string; version: string; summary: string }): ReactNode {
  if (!useCan("alerts:resolve")) return null;
  const clear = async (reason: string): Promise<void> => {
    const { status } = await api("POST /harms/{id}/clear", { id, reason });
    if (status === "cleared") toast(`That no longer stands against ${version}.`);
    else toastRequested("Clearing it");
  };
  return (
    <ReasonDialog
      danger
      title={`Clear ${version} of this harm`}
      description={`${summary} Once cleared, this no longer keeps ${version} from any environment: it can be promoted, rolled out or put back, by a pipeline too.`}
      trigger={<Button size="small">Clear</Button>}
      submitLabel="Clear harm"
      onSubmit={clear}
    />
  );
}
