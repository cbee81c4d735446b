"use client";

import type { ReactNode } from "react";
import { useApiAll } from "@/client/hooks";
import { paths } from "@/client/paths";
import { ButtonLink } from "@/ui/button";
import { Notice } from "@/ui/notice";
import { nameOfStep, titleOf } from "./rollout-parts.tsx";

export function RunningRollouts({ agent }: { agent: string }): ReactNode {
  return useApiAll("GET /rollouts", { agent, status: "running" }).data?.map((rollout) => (
    <Notice
      key={rollout.id}
      tone="accent"
      title={`Rolling out ${titleOf(rollout)}`}
      actions={
        <ButtonLink size="small" href={paths.rollout(rollout.id)}>
          See the rollout
        </ButtonLink>
      }
    >
      {`${nameOfStep(rollout)}, beside ${rollout.stable_version}.`}
    </Notice>
  ));
}
