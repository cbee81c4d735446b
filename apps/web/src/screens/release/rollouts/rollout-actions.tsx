import type { Rollout } from "@crivo/core/rollouts/rollout";
import { formatShare } from "@crivo/core/values/numbers";
import { ArrowUpRight, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import { useCan } from "@/client/session";
import { Button } from "@/ui/button";
import { FormDialog, OptionalReasonField } from "@/ui/dialog";

export function RolloutActions({ rollout }: { rollout: Rollout }): ReactNode {
  if (!useCan("promote")) return null;
  const { id, step, steps, can_advance, stable_version, candidate_version, environment } = rollout;
  const next = steps[step];
  return (
    <>
      <FormDialog
        danger
        title="Stop this rollout?"
        description={`All traffic goes back to ${stable_version} as each agent refreshes its copy. A stopped rollout can't be resumed. Unless it has found harm or a hard failure, ${candidate_version} can be tried again.`}
        trigger={<Button icon={Undo2}>Stop and roll back</Button>}
        submitLabel="Stop rollout"
        onSubmit={({ reason }) => api("POST /rollouts/{id}/stop", { id, reason: reason?.trim() || undefined })}
      >
        <OptionalReasonField />
      </FormDialog>
      <FormDialog
        title={
          next
            ? `Advance to a canary at ${formatShare(next.share)}?`
            : `Promote ${candidate_version} to ${environment}?`
        }
        description={
          next
            ? `${candidate_version} will answer that share of eligible traffic, and the intervals start afresh.`
            : "The gate decides again. On a pass the candidate takes all traffic, and the rollout is complete."
        }
        trigger={
          <Button variant={can_advance ? "primary" : "secondary"} icon={ArrowUpRight} disabled={!can_advance}>
            Advance
          </Button>
        }
        submitLabel={next ? "Advance" : "Promote"}
        onSubmit={() => api("POST /rollouts/{id}/advance", { id, from_step: step })}
      />
    </>
  );
}
