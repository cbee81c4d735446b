import type { ReactNode } from "react";
import type { Alert } from "@/client/resources";
import { ActionBadge, Badge, StatusBadge } from "@/ui/badge";

/** Whether a risk policy's bound opened it. */
export const isOnBound = ({ kind, message }: Alert): boolean => kind === "breach" && message !== null;

export function titleOf(alert: Alert): string {
  const { kind, measure, evaluator } = alert;
  if (isOnBound(alert)) return `Breaches of ${measure} over the limit`;
  if (kind === "rollout") return "A rollout stopped";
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
