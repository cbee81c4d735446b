import type { ReactNode } from "react";
import { useApiAll } from "@/client/hooks";
import { paths } from "@/client/paths";
import { Notice } from "@/ui/notice";
import { nameOfStep, titleOf } from "./rollout-parts.tsx";

export function RunningRollouts({ agent }: { agent: string }): ReactNode {
  return useApiAll("GET /rollouts", { agent, status: "running" }).data?.map((rollout) => (
    <Notice
      key={rollout.id}
      tone="accent"
      title={`Rolling out ${titleOf(rollout)}`}
      link={{ label: "See the rollout", href: paths.rollout(rollout.id) }}
    >
      {`${nameOfStep(rollout)}, beside ${rollout.stable_version}.`}
    </Notice>
  ));
}
