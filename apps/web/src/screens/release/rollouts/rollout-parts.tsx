import type { RolloutSummary } from "@crivo/core/rollouts/rollout";
import { formatShare } from "@crivo/core/values/numbers";
import { badgeFor } from "@/ui/badge";

export const RolloutBadge = badgeFor(
  {
    running: "accent",
    completed: "good",
    passed: "good",
    cleared: "good",
    undecided: "warn",
    stopped: "bad",
    harm: "bad",
  },
  true,
);

export function titleOf({ candidate_version, environment }: RolloutSummary): string {
  return `${candidate_version} to ${environment}`;
}

export function nameOfStep({ stage, share }: Pick<RolloutSummary, "stage" | "share">): string {
  return stage === "shadow" ? "Shadow" : `Canary at ${formatShare(share)}`;
}
