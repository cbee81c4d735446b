import type { ReactNode } from "react";
import type { Alert } from "@/client/resources";
import { ActionBadge, Badge, StatusBadge } from "@/ui/badge";

export function titleOf({ kind, measure, evaluator, bound, member }: Alert): string {
  if (bound) return `Breaches of ${measure} over the limit`;
  if (kind === "rollout") return "A rollout stopped";
  if (member !== null) return `A new model answers for member ${member + 1} of ${evaluator}`;
  return kind === "model_change" ? `A new model answers for ${evaluator}` : `Breaches of ${measure}`;
}

export function AlertBadges({ alert }: { alert: Alert }): ReactNode {
  return (
    <span className="inline-flex flex-wrap gap-1">
      <StatusBadge value={alert.status} />
      <ActionBadge value={alert.action} />
      {alert.status === "open" && alert.acknowledgement && <Badge>Acknowledged</Badge>}
    </span>
  );
}
