import type { Estimate } from "@crivo/core/statistics/wilson";
import { formatShare } from "@crivo/core/values/numbers";
import { formatPoints } from "@crivo/core/wording/english";
import type { ReactNode } from "react";
import { badgeFor } from "@/ui/badge";
import { Unknown } from "@/ui/values";

export const ExperimentStatusBadge = badgeFor({ running: "accent", grading: "accent" }, true);
export const ChangeBadge = badgeFor({ regressed: "bad", improved: "good", unpaired: "warn" });
export const RunBadge = badgeFor({ passed: "good", failed: "bad", unjudged: "warn", queued: "accent" }, true);

export function Difference({ value }: { value: Estimate | null }): ReactNode {
  if (!value) return <Unknown />;
  return (
    <span className="tabular-nums">
      <span className="font-medium">{formatPoints(value.estimate)}</span>{" "}
      <span className="whitespace-nowrap text-muted text-xs">{`(${formatPoints(value.low)} to ${formatPoints(value.high)})`}</span>
    </span>
  );
}

/** `basis` says what it was measured on. */
export function Share({ value, basis }: { value: Estimate | null; basis: string }): ReactNode {
  if (!value) return <Unknown />;
  return (
    <span className="tabular-nums">
      <span className="font-medium">{formatShare(value.estimate)}</span>{" "}
      <span className="inline-block text-muted text-xs">{`(${formatShare(value.low)} to ${formatShare(value.high)})`}</span>
      <span className="block text-muted text-xs">{basis}</span>
    </span>
  );
}
